package chunklab.tune.logs;

import chunklab.grid.ChunkPos;
import java.time.LocalTime;
import java.util.List;

/**
 * All that the logs hold of one kind of trouble.
 *
 * @param lastIn the name of the newest log that has it
 * @param recent whether that log is of the last week in which the server ran
 * @param chunks the newest that were named; the messages do not say in which dimension
 * @param features of far writes: those that made them, such as {@code somemod:tree}, the most frequent first
 * @param whileWaiting of lag: how many came while the server thread waited for a chunk
 * @param duringPregeneration how many of the others came while Chunky was running
 * @param longestSeconds of lag; 0 if no message says
 * @param beyondHeap of a want of memory: whether the last was for something that a larger heap does not give
 */
public record LoggedTrouble(
        TroubleKind kind,
        int count,
        String lastIn,
        LocalTime lastAt,
        boolean recent,
        List<ChunkPos> chunks,
        List<String> features,
        int whileWaiting,
        int duringPregeneration,
        double longestSeconds,
        boolean beyondHeap) {
    /** Whether it should be dealt with before anything is tuned. */
    public boolean isUrgent() {
        return recent && kind.losesData();
    }
}
