package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.DamagedChunkException;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import chunklab.worlds.repair.RegionRepair;
import chunklab.worlds.repair.RepairOptions;
import chunklab.worlds.repair.RepairPlan;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One region file and its backup, on a simulated disk. */
final class RepairRig {
    static final Path FILE = Path.of("/world/region/r.0.0.mca").toAbsolutePath();
    static final Path BACKUP = Path.of("/backup/region/r.0.0.mca").toAbsolutePath();
    static final RepairOptions PLAIN = RepairOptions.defaults();
    static final RepairOptions FROM_BACKUP = new RepairOptions(Optional.of(BACKUP), false, false, Set.of());
    static final RepairOptions UNLISTED = new RepairOptions(Optional.empty(), true, false, Set.of());
    static final RepairOptions DROP = new RepairOptions(Optional.empty(), false, true, Set.of());

    final SimulatedDisk disk;
    final StorageOptions storage;

    RepairRig(DiskState state) {
        disk = new SimulatedDisk(state);
        storage = StorageOptions.defaults().with(disk);
    }

    RepairRig(RawRegion region) throws IOException {
        this(DiskState.EMPTY);
        region.writeTo(FILE.getParent(), disk);
    }

    RepairRig withBackup(RawRegion region) throws IOException {
        region.writeTo(BACKUP.getParent(), disk);
        return this;
    }

    /** Terrain as it was saved at this tick, with so many bytes that do not compress. */
    static byte[] savedAt(ChunkPos chunk, long tick, int padding) throws IOException {
        return Nbt.write(Nbt.read(RawRegion.padded(chunk, padding, true)).put("LastUpdate", new Tag.LongTag(tick)));
    }

    /** It also checks what every repair promises: planning only reads, the old file is kept, and once is enough. */
    RepairPlan repair(RepairOptions options) throws IOException {
        ByteBuffer old = bytesOf(FILE).orElseThrow();
        long before = disk.state().fingerprint();
        RepairPlan plan;
        try (RegionRepair repair = RegionRepair.prepare(FILE, options, storage)) {
            plan = repair.plan();
            assertThat(disk.state().fingerprint()).isEqualTo(before);
            repair.carryOut();
        }
        assertThat(bytesOf(plan.keptCopy().orElse(FILE)).equals(Optional.of(old)))
                .as("the old file is kept")
                .isTrue();
        List<ChunkDamage> left = survey().damaged();
        assertThat(left.isEmpty()).as("%s", left).isEqualTo(plan.damaged().isEmpty());
        long after = disk.state().fingerprint();
        RegionRepair.prepare(FILE, options, storage).carryOut();
        assertThat(disk.state().fingerprint())
                .as("a second run changes nothing")
                .isEqualTo(after);
        assertThat(disk.openFiles()).isZero();
        return plan;
    }

    RegionSurvey survey() {
        return Surveys.of(FILE, storage);
    }

    Optional<ByteBuffer> bytesOf(Path file) {
        return disk.state().contentsOf(file).map(contents -> ByteBuffer.wrap(contents.read(0, Integer.MAX_VALUE)));
    }

    /** The NBT of each chunk that loads in its own slot. */
    Map<ChunkPos, ByteBuffer> chunks() {
        Map<ChunkPos, ByteBuffer> chunks = new HashMap<>();
        try (RegionFile file = RegionFile.open(FILE, storage)) {
            for (ChunkPos chunk : file.chunks()) {
                try {
                    RecordJudge.ofFileAlone(FILE).read(file, chunk);
                    chunks.put(chunk, ByteBuffer.wrap(file.read(chunk).orElseThrow()));
                } catch (DamagedChunkException damage) {
                    // It does not load.
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return chunks;
    }
}
