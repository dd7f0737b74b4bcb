package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.store.ChunkDamage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a repair does to one region file.
 *
 * @param keptCopy where the file is kept as it was; empty if it does not change
 * @param dropped the damaged chunks that go, and those that the options remove
 * @param givenUp the slots that are left for the game to make afresh: the dropped, and all that a lost header had in doubt
 * @param damaged what stays so
 * @param noiseEntries entries of a garbage header that led to nothing, and are cleared
 * @param mayLackChunks whether a slot that is cleared may have had a chunk, which a backup could have given
 * @param unplacedRecords whole records that may be of lost chunks, but that name no chunk of this region
 * @param unlistedChunks chunks that have a whole record and an empty slot, and stay absent
 */
public record RepairPlan(
        Path file,
        Optional<Path> keptCopy,
        List<Restored> restored,
        List<ChunkPos> dropped,
        Set<ChunkPos> givenUp,
        List<ChunkDamage> damaged,
        int noiseEntries,
        boolean mayLackChunks,
        int unplacedRecords,
        int unlistedChunks) {
    public enum Source {
        FILE,
        SIDECAR,
        BACKUP
    }

    /** {@code mayBeOlder} unless the file shows that this is the very version that was lost. */
    public record Restored(ChunkPos chunk, Source from, boolean mayBeOlder) {}

    /** Of a file that stays as the survey found it. */
    public static RepairPlan leaving(Path file, List<ChunkDamage> damaged, int unlistedChunks) {
        return new RepairPlan(
                file, Optional.empty(), List.of(), List.of(), Set.of(), damaged, 0, false, 0, unlistedChunks);
    }
}
