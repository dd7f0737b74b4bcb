package chunklab.store;

import static chunklab.store.UpgraderTest.RECREATE;
import static chunklab.store.UpgraderTest.ancient;
import static chunklab.store.UpgraderTest.link;
import static chunklab.store.UpgraderTest.run;
import static chunklab.store.UpgraderTest.to;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.worlds.find.MainWorld;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the offline upgrader refuses, or leaves alone, because of the world around a region. */
class UpgradeRefusalsTest {
    private static final ChunkPos A = new ChunkPos(0, 0);
    private static final ChunkPos B = new ChunkPos(1, 0);

    @TempDir
    Path world;

    private void levelDat(int dataVersion) throws IOException {
        Files.write(
                world.resolve("level.dat"),
                RawRegion.stream(
                        Nbt.write(new CompoundTag().put("Data", new CompoundTag().putInt("DataVersion", dataVersion))),
                        1));
    }

    @Test
    void aChunkGrowsIntoASidecarOnlyIfItsGameReadsThem() throws IOException {
        RawRegion region = new RawRegion().add(A, ancient(A, 9, false), 2, 0);
        Path path = region.writeTo(world.resolve("region"));
        Tag filler = new Tag.ByteArrayTag(RawRegion.padded(A, 1_100_000, true));
        UpgradeOptions grow = UpgradeOptions.defaults().withHook(tag -> tag.put("filler", filler));
        assertThat(run(world, grow).get(0).notes()).singleElement().matches(note -> note.contains("before 1.15"));
        levelDat(2199);
        assertThat(run(world, grow)).noneMatch(RegionPlan::rewrite);
        assertThat(path).hasBinaryContent(region.file());
        levelDat(2200);
        run(world, grow);
        assertThat(path.resolveSibling("c.0.0.mcc")).exists();
    }

    @Test
    void onlyTheWorldThatWasNamedIsFoundHoweverItsSurroundingsAreCalled() throws IOException {
        Path server = world.toRealPath().resolve("dimensions/server");
        for (String store : List.of(
                "poi",
                "backups/old/region",
                "world/region",
                "world/dimensions/mod/poi/region",
                "world/dimensions/mod/poi/deep/region",
                "world_nether/region",
                "world_the_end/DIM1/region")) {
            new RawRegion().add(A).writeTo(server.resolve(store));
        }
        Files.createFile(server.resolve("server.properties"));
        link(world.resolve("short"), server.resolve("world"));
        link(world.resolve("mods"), server.resolve("world/dimensions"));
        // Windows takes ".." by its letters.
        for (Path way : List.of(
                server, world.resolve("short"), world.resolve(File.separatorChar == '/' ? "mods/.." : "short"))) {
            assertThat(MainWorld.find(way).stores())
                    .extracting(StoreFolder::dimension)
                    .containsExactly("minecraft:overworld", "mod:poi", "mod:poi/deep", "minecraft:the_end");
        }
        link(server.resolve("world/entities"), world.resolve("unmounted"));
        assertThatThrownBy(() -> MainWorld.find(server))
                .hasMessageContaining("entities is a link that leads to no folder");
    }

    @Test
    void aRegionFileThatIsALinkStaysOne() throws IOException {
        Path target = new RawRegion().freeSectors(2).add(A).writeTo(world.resolve("elsewhere"));
        Path link = Files.createDirectories(world.resolve("region")).resolve("r.0.0.mca");
        link(link, target);
        assertThat(run(world, RECREATE).get(0).notes()).singleElement().matches(note -> note.contains("link"));
        assertThat(link).isSymbolicLink();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "world", "world/DIM1", "world/DIM1/region", "world/DIM1/region/r.0.0.mca"})
    void aWorldInUseIsRefusedWhicheverPartOfItIsNamed(String part) throws IOException {
        RawRegion region = new RawRegion().freeSectors(1).add(A);
        Path path = region.writeTo(world.resolve("world/DIM1/region"));
        try (WorldLock held = WorldLock.acquire(world.resolve("world"))) {
            assertThatThrownBy(() -> run(world.resolve(part), RECREATE)).hasMessageContaining("in use");
        }
        assertThat(path).hasBinaryContent(region.file());
    }

    @Test
    void aWorldFromBefore1_20_5TakesOnlyDeflateByItsLevelDatOrElseItsNewestChunk() throws IOException {
        RawRegion old = new RawRegion().add(A, Nbt.write(RawRegion.terrain(A).putInt("DataVersion", 3836)), 1, 0);
        Path path = old.writeTo(world.resolve("region"));
        for (Compression compression : List.of(Compression.LZ4, Compression.NONE)) {
            assertThatThrownBy(() -> run(world, to(compression)))
                    .hasMessageContaining("before 1.20.5 (DataVersion 3836)");
        }
        assertThat(path).hasBinaryContent(old.file());
        assertThat(run(world, to(Compression.DEFLATE)).get(0).rewrite()).isTrue();
        levelDat(3837);
        assertThat(run(world, to(Compression.LZ4)).get(0).rewrite()).isTrue();
        levelDat(3700);
        new RawRegion().add(A).writeTo(world.resolve("region"));
        assertThatThrownBy(() -> run(world, to(Compression.LZ4))).hasMessageContaining("DataVersion 3700");
    }

    @Test
    void aRunNeedsRoomForWhatGrowsAndForTheFilesUnderWay() throws IOException {
        Path path = new RawRegion().add(A).writeTo(world);
        List<RegionPlan> plans = Stream.of(new long[] {100, 130}, new long[] {500, 200}, new long[] {50, 50})
                .map(sizes -> new RegionPlan(
                        path, true, 1, 1, sizes[0], sizes[1], 0, List.of(), List.of(), List.of(), List.of()))
                .toList();
        UpgradeChecks.canBeWritten(plans, 2, disk -> 330L);
        assertThatThrownBy(() -> UpgradeChecks.canBeWritten(plans, 2, disk -> 329L))
                .hasMessageContaining("needs up to 330 bytes, and 329 are free");
    }

    /** A run that has room for its guess reads once. One that has not finds the exact sizes, and goes by those. */
    @ParameterizedTest
    @CsvSource({"1000000,1", "16384,2"})
    void aRunDoesWhatTheExactPlanSaysAndNeverRefusesOnAGuess(long free, int reads) throws IOException {
        RawRegion region = new RawRegion()
                .add(A, RawRegion.padded(A, 90_000, false), 3, 0)
                .add(B, RawRegion.padded(B, 2_000_000, false), 4, 0);
        Path path = region.writeTo(world.resolve("region"));
        List<Boolean> passes = new ArrayList<>();
        try (Threads threads = Threads.real(2)) {
            WorldUpgrader upgrader = new WorldUpgrader(
                    WorldFolder.find(world),
                    to(Compression.DEFLATE),
                    threads,
                    (writing, done, total) -> passes.add(writing));
            List<RegionPlan> exact = upgrader.plan();
            assertThatThrownBy(() -> upgrader.run(disk -> 16383L)).hasMessageContaining("needs up to 16,384");
            assertThat(path).hasBinaryContent(region.file());
            passes.clear();
            assertThat(upgrader.run(disk -> free)).isEqualTo(exact);
        }
        assertThat(passes).hasSize(reads + 1);
        region.assertReadsBack(path);
    }
}
