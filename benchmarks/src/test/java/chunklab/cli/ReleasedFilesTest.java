package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkView;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelOptions;
import chunklab.level.PointOfInterest;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.sample.SampleGenerator;
import chunklab.ticket.TicketType;
import chunklab.tune.model.CostProfile;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Release 0.1.0 wrote these files, and the expected values are what it read from them. Never make them again.
 *
 * <p>The world is {@code generate --radius 0 --seed 42}, with a bell, a cat and saved data added through a level. The
 * profile is {@code calibrate} on a synthetic recording.
 */
class ReleasedFilesTest {
    private static final ChunkPos ORIGIN = new ChunkPos(0, 0);

    @TempDir
    Path folder;

    @Test
    void aReleasedWorldOpensWhole() throws IOException {
        Path world = unpackWorld();
        Cli.run("inspect", world).exits(0);
        checkOrigin(world);
    }

    @Test
    void generateResumesOnAReleasedWorldWithItsSeedAndKeepsItsEdits() throws IOException {
        Path world = unpackWorld();
        Cli.run("generate", world, "--radius", 1, "--seed", 7).isRefused("--seed 42 --game 26.3");
        assertThat(Cli.run("generate", world, "--radius", 1).exits(0).out()).contains("9 chunks", "8 of them new");
        checkOrigin(world);
    }

    @Test
    void aReleasedCostProfileOpensWhole() throws IOException {
        Path file = Cli.fixture("costs-v1.json");
        CostProfile profile = CostProfile.read(file);
        assertThat(profile.source()).startsWith("synthetic.jfr");
        assertThat(profile.calibrated()).isTrue();
        assertThat(profile.steps())
                .hasSize(9)
                .containsEntry("terrain", new CostProfile.Cost(16.143, 0.0034, 16.1146, 16.1714))
                .containsEntry("light", new CostProfile.Cost(1.5, 0.3, 1.2, 1.88));
        Cli.run("simulate", "--costs", file, "--workers", 2, "--side", 3).exits(0);
    }

    private static void checkOrigin(Path world) throws IOException {
        // Another seed, so that a chunk that was generated again cannot pass for one that was loaded.
        LevelOptions options = LevelOptions.of(new SampleGenerator(1));
        try (Level level = Level.open(world.resolve("dimensions/minecraft/overworld"), options)) {
            level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
            assertThat(hashOfBlocksAndBiomes(level.getChunk(ORIGIN))).isEqualTo(-485402173);
            assertThat(level.getBlock(8, 200, 8)).isEqualTo(BlockState.of("minecraft:bell"));
            assertThat(level.getPointsOfInterest(ORIGIN))
                    .containsExactly(new PointOfInterest("minecraft:meeting", 8, 200, 8, 32));
            assertThat(level.getEntities(ORIGIN))
                    .containsExactly(
                            new CompoundTag().putString("id", "minecraft:cat").putString("CustomName", "Mieze ü"));
            assertThat(level.savedData().get("minecraft:raids"))
                    .contains(new CompoundTag().putInt("NextAvailableID", 7));
        }
    }

    private static int hashOfBlocksAndBiomes(ChunkView chunk) {
        int hash = 0;
        for (int y = chunk.minY(); y < chunk.minY() + chunk.height(); y++) {
            for (int column = 0; column < 256; column++) {
                BlockState block = chunk.block(column % 16, y, column / 16);
                hash = 31 * hash
                        + Objects.hash(block.name(), block.properties(), chunk.biome(column % 16, y, column / 16));
            }
        }
        return hash;
    }

    private Path unpackWorld() throws IOException {
        Path world = folder.resolve("world");
        try (FileSystem zip = FileSystems.newFileSystem(Cli.fixture("world-v1.zip"));
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, world.resolve(entry.toString().substring(1)));
            }
        }
        return world;
    }
}
