package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.store.StoreFolder;
import chunklab.worlds.survey.Gaps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a repair did to one region file, or would do.
 *
 * @param keptAs the copy of the file as it was, if there was one and it is rewritten
 * @param mayBeOlder of the restored, all but those that the file shows to be the very version that was lost
 * @param damaged how many stay so; {@link RepairReport#damaged} names them
 * @param gaps the chunks that are gone without an entry to show it
 * @param failure why the file could not be read or written. It is then as it was.
 */
public record RegionOutcome(
        Path file,
        StoreFolder.Kind store,
        boolean rewritten,
        Optional<Path> keptAs,
        Map<Source, Set<ChunkPos>> restored,
        Set<ChunkPos> mayBeOlder,
        Set<ChunkPos> dropped,
        int damaged,
        Gaps gaps,
        Map<Remark, Integer> remarks,
        Optional<IOException> failure) {
    static RegionOutcome unread(Path file, StoreFolder.Kind store, IOException failure) {
        return new RegionOutcome(
                file,
                store,
                false,
                Optional.empty(),
                Map.of(),
                Set.of(),
                Set.of(),
                0,
                Gaps.NONE,
                Map.of(),
                Optional.of(failure));
    }

    public int count(Remark remark) {
        return remarks.getOrDefault(remark, 0);
    }

    /** Whether nothing is damaged, gone or left undone. */
    public boolean isWhole() {
        return damaged == 0
                && gaps.chunksGone() == 0
                && count(Remark.ANOTHER_REGION) == 0
                && failure.isEmpty()
                && remarks.keySet().stream().noneMatch(Remark::leavesWorkUndone);
    }

    RegionOutcome failedWith(IOException cause) {
        return new RegionOutcome(
                file,
                store,
                rewritten,
                keptAs,
                restored,
                mayBeOlder,
                dropped,
                damaged,
                gaps,
                remarks,
                Optional.of(cause));
    }

    boolean isWorthTelling() {
        return rewritten || !isWhole() || !remarks.isEmpty();
    }
}
