package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.byo.SmallPyramids;
import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.ChunkView;
import chunklab.chunk.WorldHeight;
import chunklab.generation.ChunkGenerator;
import chunklab.harness.Jvm;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkLevel;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import chunklab.store.WorldFolder;
import chunklab.store.WorldLock;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Opening a level on a world that is somebody's: to read only, beside a server, or at the wrong folder. */
class OpeningTest {
    private static final BlockState BELL = BlockState.of("minecraft:bell");
    private static final CompoundTag COW = new CompoundTag().putString("id", "minecraft:cow");
    private static final LevelOptions WRITING =
            LevelOptions.of(ChunkGenerator.VOID).pyramids(SmallPyramids.PYRAMIDS);

    /** Holds a file's lock, as a server does, until its input ends. */
    static final class Server {
        private Server() {}

        public static void main(String[] arguments) throws IOException {
            try (FileChannel file = FileChannel.open(Path.of(arguments[0]), StandardOpenOption.WRITE)) {
                System.out.write(file.tryLock() == null ? 0 : 1);
                System.out.flush();
                System.in.readAllBytes();
            }
        }

        static Process startOn(Path world) throws IOException {
            return new ProcessBuilder(Jvm.running(Server.class, world.resolve("session.lock"))).start();
        }

        static void stop(Process server) throws Exception {
            server.getOutputStream().close();
            server.waitFor();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aReadOnlyLevelGivesEveryFinishedChunkRefusesTheRestAndNeverWrites(SaveGuard guard) throws IOException {
        try (Rig rig = new Rig()) {
            rig.level.setBlock(0, 0, 0, BELL);
            rig.level.savedData().put("test:cow", COW);
            rig.level.close();
            // Each of these would make a level that writes save something.
            CompoundTag chunk = rig.onDisk("region", ORIGIN).orElseThrow();
            rig.putOnDisk("region", ORIGIN, Nbt.write(chunk.put("entities", ListTag.of(List.of(COW)))));
            rig.putOnDisk("poi", ORIGIN, Nbt.write(new CompoundTag().put("Sections", new CompoundTag())));
            rig.putOnDisk("region", ORIGIN.offset(0, 1), new byte[] {1});
            DiskState before = rig.disk.state();
            rig.disk.watchedBy(operation -> operation.kind().changesTheDisk() ? Fault.DISK_FULL : Fault.NONE);

            LevelOptions options =
                    LevelOptions.readOnly().guard(guard).threads(rig.threads).listener(rig);
            try (Level level = Level.open(
                    Rig.FOLDER, options.storage(StorageOptions.defaults().with(rig.disk)))) {
                for (int round = 0; round < 2; round++) {
                    assertThat(level.getBlock(0, 0, 0)).isEqualTo(BELL);
                    assertThat(level.getEntities(ORIGIN)).containsExactly(COW);
                    assertThat(level.getPointsOfInterest(ORIGIN)).hasSize(1);
                    assertThat(level.stats().holders()).isOne();
                    level.flush();
                    level.tick();
                }
                assertThat(level.savedData().get("test:cow")).contains(COW);
                assertRefused(() -> level.getChunk(ORIGIN.offset(1, 0)), "(1, 0)", "INITIALIZE_LIGHT", "read-only");
                assertRefused(() -> level.getChunk(ORIGIN.offset(99, 0)), "has not been generated");
                assertRefused(() -> level.getChunk(ORIGIN.offset(0, 1)), "r.0.0.mca", "(0, 1)");
                assertRefused(() -> level.setBlock(0, 1, 0, BELL), "read-only");
                assertRefused(() -> level.removeEntity(ORIGIN, COW), "read-only");
                assertThatThrownBy(() -> level.savedData().put("test:cow", COW)).hasMessageContaining("reading only");
                level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.ENTITY_TICKING);
                level.tick();
            }
            assertThat(rig.disk.state()).isSameAs(before);
        }
    }

    private static void assertRefused(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOf(IOException.class).hasMessageContainingAll(words);
    }

    @Test
    void aLevelThatWritesAndAServerKeepEachOtherOutOfAWorld(@TempDir Path world) throws Exception {
        Files.createFile(world.resolve("session.lock"));
        Process server = Server.startOn(world);
        assertThat(server.getInputStream().read()).isOne();
        for (String dimension : List.of("", "DIM-1", "PERSONAL_DIM_180", "dimensions/pack/deep/caves")) {
            assertThatThrownBy(() -> Level.open(world.resolve(dimension), WRITING))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("session.lock");
        }
        Level.open(world, LevelOptions.readOnly()).close();
        Server.stop(server);

        try (WorldLock own = WorldLock.acquire(world)) {
            Level.open(world, WRITING).close();
        }
        try (Level overworld = Level.open(world, WRITING)) {
            Level.open(world.resolve("DIM1"), WRITING).close();
            server = Server.startOn(world);
            assertThat(server.getInputStream().read()).isZero();
            Server.stop(server);
        }
        try (FileChannel file = FileChannel.open(world.resolve("session.lock"), StandardOpenOption.WRITE)) {
            assertThat(file.tryLock()).isNotNull();
        }
    }

    @ParameterizedTest
    @CsvSource({"new", "new/DIM-1", "new/dimensions/minecraft/overworld"})
    void aWorldWithNoLevelDatIsLockedWhereTheUpgraderWouldLockIt(String dimension, @TempDir Path folder)
            throws IOException {
        try (Level level = Level.open(folder.resolve(dimension), WRITING)) {
            level.getChunk(ORIGIN);
        }
        assertThat(WorldFolder.find(folder.resolve("new")).roots()).containsExactly(folder.resolve("new"));
        assertThat(folder.resolve("new/session.lock")).exists();
    }

    @Test
    void theRootOfANewWorldIsRefusedWithItsDimensionsAndAnOlderOneIsNot(@TempDir Path world) throws IOException {
        Path overworld = Files.createDirectories(world.resolve("dimensions/minecraft/overworld"));
        Path caves = Files.createDirectories(world.resolve("dimensions/pack/caves"));
        Files.createFile(world.resolve("level.dat"));
        for (LevelOptions options : List.of(WRITING, LevelOptions.readOnly())) {
            assertThatThrownBy(() -> Level.open(world, options)).hasMessageEndingWith(overworld + ", " + caves);
        }
        try (Stream<Path> files = Files.list(world)) {
            assertThat(files).hasSize(2);
        }
        Files.delete(overworld);
        assertThatThrownBy(() -> Level.open(world, WRITING)).hasMessageEndingWith("one of " + caves);
        Files.createDirectory(world.resolve("region"));
        Level.open(world, WRITING).close();
        assertThat(world.resolve("session.lock")).exists();
    }

    @ParameterizedTest
    @CsvSource({"DIM-1, 0, 256", "dimensions/minecraft/the_end, 0, 256", "DIM7, -64, 384", "given, -16, 32"})
    void newChunksHaveTheHeightOfTheirDimension(String folder, int minY, int height) throws IOException {
        try (Rig rig = new Rig()) {
            LevelOptions options = WRITING.threads(rig.threads)
                    .storage(StorageOptions.defaults().with(rig.disk));
            options = folder.equals("given") ? options.height(new WorldHeight(-1, 2)) : options;
            for (int round = 0; round < 2; round++) {
                try (Level level = Level.open(Rig.FOLDER.resolve(folder), options)) {
                    ChunkView chunk = level.getChunk(ORIGIN.offset(round, 0));
                    assertThat(List.of(chunk.minY(), chunk.height())).containsExactly(minY, height);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0, , 0, 256", "0, 3, 0, 256", "0, 20, 0, 336", "-4, 0, -64, 384", ", 2, 32, 16", ", , -64, 384"})
    void aChunkWhoseEmptySectionsWereLeftOutKeepsItsHeight(Integer yPos, Integer section, int minY, int height)
            throws IOException {
        CompoundTag tag = new CompoundTag().putString("Status", "full");
        if (yPos != null) {
            tag.putInt("yPos", yPos);
        }
        if (section != null) {
            CompoundTag blocks = new CompoundTag().put("palette", ListTag.of(List.of(COW)));
            tag.put(
                    "sections",
                    ListTag.of(List.of(new CompoundTag().putByte("Y", section).put("block_states", blocks))));
        }
        ChunkView chunk = ChunkSnapshot.parse(ORIGIN, tag, WorldHeight.OVERWORLD);
        assertThat(List.of(chunk.minY(), chunk.height())).containsExactly(minY, height);
    }

    @Test
    void aSimulatedWorldLeavesARealFolderOfTheSameNameAlone(@TempDir Path folder) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        disk.createDirectoriesDurably(folder);
        Level.open(
                        folder,
                        LevelOptions.of(ChunkGenerator.VOID)
                                .storage(StorageOptions.defaults().with(disk)))
                .close();
        assertThat(folder).isEmptyDirectory();
    }
}
