package chunklab.store;

import static chunklab.store.Moments.newCrashes;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.disk.SoleWriter;
import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The upgrader on the explorer's disk: killed and cut off at every moment of a run, and of the run after it. */
class UpgradeCrashTest {
    private static final Path FOLDER = Path.of("/world/region").toAbsolutePath();
    private static final Path FILE = FOLDER.resolve("r.0.0.mca");
    private static final ChunkPos MOVES = new ChunkPos(0, 0);
    private static final ChunkPos STAYS_OUT = new ChunkPos(1, 0);
    private static final ChunkPos SMALL = new ChunkPos(0, 16);
    private static final Map<ChunkPos, byte[]> NBT = Map.of(
            MOVES,
            RawRegion.padded(MOVES, 1_050_000, false),
            STAYS_OUT,
            RawRegion.padded(STAYS_OUT, 1_050_000, true),
            SMALL,
            RawRegion.padded(SMALL, 5000, true));

    /** To NONE, one chunk moves into a sidecar, over an orphan. To LZ4, it moves out of one. */
    private static DiskState start(Compression target) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        int id = target == Compression.NONE ? 4 : 3;
        RawRegion region = new RawRegion()
                .freeSectors(1)
                .add(SMALL, NBT.get(SMALL), id, 0)
                .addSidecar(STAYS_OUT, NBT.get(STAYS_OUT), id, 0);
        if (target == Compression.LZ4) {
            region.addSidecar(MOVES, NBT.get(MOVES), id, 0).writeTo(FOLDER, disk);
            return disk.state();
        }
        // A writer was killed before it synced the header that brings the chunk into the file.
        region.addSidecar(MOVES, NBT.get(MOVES), id, 0).writeTo(FOLDER, disk);
        byte[] header = Arrays.copyOf(region.file(), 8192);
        region.add(MOVES, NBT.get(MOVES), id, 0);
        try (DiskFile file = disk.open(FILE, Disk.Access.WRITE)) {
            file.writeFully(ByteBuffer.wrap(region.file()).put(header).array(), 0);
            file.sync();
            file.writeFully(Arrays.copyOf(region.file(), 8192), 0);
        }
        return disk.state();
    }

    private static Moments.Job upgradeTo(Compression target) {
        return storage -> {
            RegionUpgrader upgrader = new RegionUpgrader(
                    new UpgradeOptions(Optional.of(target), false, Optional.empty(), false),
                    storage,
                    SidecarIndex.NONE);
            RegionPlan plan = upgrader.plan(FILE, OptionalInt.empty(), RegionUpgrader.Sizing.GENEROUS);
            if (plan.rewrite()) {
                try (SoleWriter writer = new SoleWriter(storage.disk())) {
                    upgrader.rewrite(plan, writer);
                }
            }
        };
    }

    private static boolean everyChunkReads(DiskState state) {
        try (RegionFile file = RegionFile.open(FILE, StorageOptions.defaults().with(new SimulatedDisk(state)))) {
            for (Map.Entry<ChunkPos, byte[]> chunk : NBT.entrySet()) {
                if (!Arrays.equals(file.read(chunk.getKey()).orElse(null), chunk.getValue())) {
                    return false;
                }
            }
            return true;
        } catch (IOException damage) {
            return false;
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "LZ4"})
    void aCrashOrAFullDiskAtAnyPointLeavesEveryChunkReadableAndASecondRunFinishes(Compression target)
            throws IOException {
        List<DiskState> moments = Moments.withEveryFault(start(target), upgradeTo(target));
        Set<Long> seen = new HashSet<>();
        List<DiskState> crashed = newCrashes(moments, seen);
        assertThat(crashed).hasSizeGreaterThan(20).allMatch(UpgradeCrashTest::everyChunkReads);
        for (DiskState state : crashed) {
            List<DiskState> second = Moments.of(state, upgradeTo(target));
            assertThat(newCrashes(second, seen)).allMatch(UpgradeCrashTest::everyChunkReads);
            DiskState end = second.get(second.size() - 1);
            assertThat(Surveys.of(FILE, StorageOptions.defaults().with(new SimulatedDisk(end)))
                            .chunks())
                    .hasSize(3)
                    .allMatch(chunk ->
                            (chunk.compression() == target) != chunk.chunk().equals(STAYS_OUT)
                                    || chunk.entry().inSidecar());
            assertThat(end.files()).hasSize(target == Compression.NONE ? 3 : 2);
        }
    }

    /** The syncs, in order: the file and its folder at the start, the new sidecar, the new file, and the folder after each rename. */
    @ParameterizedTest
    @CsvSource({"NONE,0", "NONE,2", "NONE,3", "NONE,4", "LZ4,3"})
    void withoutASyncOfItsOwnTheUpgraderLosesAChunk(Compression target, int sync) throws IOException {
        assertThat(newCrashes(Moments.withoutSync(start(target), upgradeTo(target), sync), new HashSet<>()))
                .anyMatch(state -> !everyChunkReads(state));
    }
}
