package chunklab.worlds.repair;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.disk.SoleWriter;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import chunklab.store.ChunkDamage;
import chunklab.store.RawRegion;
import chunklab.store.StoreFolder;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RecordJudge;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One file of terrain and its backup, on a simulated disk. */
final class RepairRig {
    enum Run {
        PLAIN,
        FROM_BACKUP,
        UNLISTED,
        DROP,
        FROM_BACKUP_AND_DROP
    }

    static final Path FILE = Path.of("/world/region/r.0.0.mca").toAbsolutePath();
    static final Path BACKUP = Path.of("/backup/region/r.0.0.mca").toAbsolutePath();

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

    /** Throws what the outcome would only name. */
    static RegionOutcome repair(Run run, Set<ChunkPos> chosen, StorageOptions storage) throws IOException {
        boolean withBackup = run == Run.FROM_BACKUP || run == Run.FROM_BACKUP_AND_DROP;
        RegionTask task = new RegionTask(
                dimensionOf(FILE),
                RegionPos.ofFile(FILE),
                Optional.of(dimensionOf(BACKUP)).filter(any -> withBackup),
                chosen,
                run == Run.DROP || run == Run.FROM_BACKUP_AND_DROP,
                run == Run.UNLISTED);
        try (RegionRepair repair = new RegionRepair(task, storage);
                SoleWriter writer = new SoleWriter(storage.disk())) {
            RegionOutcome outcome =
                    repair.carryOut(repair.plan(Map.of()), writer).get(0).outcome();
            if (outcome.failure().isPresent()) {
                throw outcome.failure().get();
            }
            return outcome;
        }
    }

    /** It also checks that the old file is kept, that the damage named is what is left, and that once is enough. */
    RegionOutcome repair(Run run, ChunkPos... chosen) throws IOException {
        Optional<ByteBuffer> old = bytesOf(FILE);
        RegionOutcome outcome = repair(run, Set.of(chosen), storage);
        assertThat(bytesOf(outcome.keptAs().orElse(FILE)).equals(old))
                .as("the old file is kept")
                .isTrue();
        assertThat(damage()).hasSize(outcome.damaged());
        long after = disk.state().fingerprint();
        assertThat(repair(run, Set.of(chosen), storage).gaps()).isEqualTo(outcome.gaps());
        assertThat(disk.state().fingerprint())
                .as("a second run changes nothing")
                .isEqualTo(after);
        assertThat(disk.openFiles()).isZero();
        return outcome;
    }

    List<ChunkDamage> damage() throws IOException {
        return RecordJudge.ofFileAlone(FILE)
                .survey(FILE, storage, SidecarIndex.NONE)
                .damaged();
    }

    Optional<ByteBuffer> bytesOf(Path file) {
        return disk.state().contentsOf(file).map(contents -> ByteBuffer.wrap(contents.read(0, Integer.MAX_VALUE)));
    }

    /** The NBT of each chunk that loads in its own slot. */
    Map<ChunkPos, ByteBuffer> chunks() {
        Map<ChunkPos, ByteBuffer> chunks = new HashMap<>();
        try (RegionFile file = RegionFile.open(FILE, storage)) {
            for (ChunkSummary whole : RecordJudge.ofFileAlone(FILE)
                    .survey(FILE, storage, SidecarIndex.NONE)
                    .chunks()) {
                chunks.put(
                        whole.chunk(), ByteBuffer.wrap(file.read(whole.chunk()).orElseThrow()));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return chunks;
    }

    private static Dimension dimensionOf(Path file) {
        return new Dimension(
                file.getParent().getParent(),
                Map.of(StoreFolder.Kind.CHUNKS, RecordJudge.ofFileAlone(file)),
                Set.of(StoreFolder.Kind.CHUNKS),
                Optional.empty(),
                SidecarIndex.NONE);
    }
}
