package chunklab.worlds.repair;

import static chunklab.store.Moments.newCrashes;
import static chunklab.worlds.repair.RepairRig.FILE;
import static chunklab.worlds.repair.RepairRig.Run.FROM_BACKUP_AND_DROP;
import static chunklab.worlds.repair.RepairRig.savedAt;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.sim.DiskState;
import chunklab.store.Moments;
import chunklab.store.RawRegion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A repair on the explorer's disk: killed and cut off at every moment of a run, and of the run after it. */
class RepairCrashTest {
    private static final ChunkPos SOUND = new ChunkPos(0, 0);
    private static final ChunkPos BAD_ENTRY = new ChunkPos(1, 0);
    private static final ChunkPos IN_BACKUP = new ChunkPos(2, 0);
    private static final ChunkPos LOST = new ChunkPos(0, 16);
    private static final Moments.Job REPAIR = storage -> RepairRig.repair(FROM_BACKUP_AND_DROP, Set.of(), storage);

    private final RepairRig start;
    private final Map<ChunkPos, ByteBuffer> repaired;

    /** One entry is relisted, one garbled sidecar is replaced by the backup's, and one chunk is dropped. */
    RepairCrashTest() throws IOException {
        byte[] large = RawRegion.padded(IN_BACKUP, 1_050_000, false);
        RawRegion region = new RawRegion()
                .add(LOST)
                .add(SOUND, savedAt(SOUND, 1, 5000), 2, 0)
                .add(BAD_ENTRY)
                .addSidecar(IN_BACKUP, savedAt(IN_BACKUP, 1, 9), 2, 0)
                .change(file -> file.bytes.putInt(4, 0x101).putInt(8192 + 20, -1));
        region.sidecars.get("c.2.0.mcc")[20] ^= 1;
        start = new RepairRig(region).withBackup(new RawRegion().addSidecar(IN_BACKUP, large, 3, 0));
        repaired = Map.of(
                SOUND, ByteBuffer.wrap(region.contents.get(SOUND)),
                BAD_ENTRY, ByteBuffer.wrap(region.contents.get(BAD_ENTRY)),
                IN_BACKUP, ByteBuffer.wrap(large));
    }

    /** The file is as it was or as it should be, and every old file still exists, in its place or aside. */
    private boolean isNoWorse(DiskState state) {
        RepairRig now = new RepairRig(state);
        return (now.bytesOf(FILE).equals(start.bytesOf(FILE)) || now.chunks().equals(repaired))
                && keeps(now, FILE)
                && keeps(now, FILE.resolveSibling("c.2.0.mcc"));
    }

    private boolean keeps(RepairRig now, Path old) {
        return now.disk.state().files().stream()
                .filter(file -> file.getFileName().toString().matches(old.getFileName() + "(\\.\\d+)?"))
                .anyMatch(file -> now.bytesOf(file).equals(start.bytesOf(old)));
    }

    @Test
    void aCrashOrAFullDiskAtAnyPointLosesNothingAndASecondRunFinishes() throws IOException {
        Set<Long> seen = new HashSet<>();
        List<DiskState> crashed = newCrashes(Moments.withEveryFault(start.disk.state(), REPAIR), seen);
        assertThat(crashed).hasSizeGreaterThan(20).allMatch(this::isNoWorse);
        for (DiskState state : crashed) {
            List<DiskState> second = Moments.of(state, REPAIR);
            assertThat(newCrashes(second, seen)).allMatch(this::isNoWorse);
            RepairRig end = new RepairRig(second.get(second.size() - 1));
            assertThat(end.damage()).isEmpty();
            assertThat(end.chunks().equals(repaired)).isTrue();
        }
    }

    /**
     * The syncs of the file's copy (0), the sidecar's copy (2), their folder (3), the new files (4, 5) and theirs (6).
     */
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3, 4, 5, 6})
    void withoutASyncOfItsOwnARepairLosesSomething(int sync) {
        List<DiskState> crashed = newCrashes(Moments.withoutSync(start.disk.state(), REPAIR, sync), new HashSet<>());
        assertThat(crashed.stream().allMatch(this::isNoWorse)).isFalse();
    }
}
