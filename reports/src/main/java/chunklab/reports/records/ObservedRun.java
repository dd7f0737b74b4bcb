package chunklab.reports.records;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A pregeneration on the user's own server.
 *
 * @param chunksPerSecond null unless the verdict has a rate
 * @param source the log's name, or the flag that gave it
 * @param seconds over which the rate held; 0 if that is not known
 * @param poolAssumed whether the log does not give the pool, which is then taken to be today's
 * @param skippedChunks whether it also passed over chunks, which the rate leaves out
 */
public record ObservedRun(
        @Nullable Integer workers,
        @Nullable Double chunksPerSecond,
        String source,
        String dimension,
        int seconds,
        boolean poolAssumed,
        boolean skippedChunks,
        Verdict verdict) {
    /** A run that was steady for less is brief. */
    public static final int LONG_ENOUGH_SECONDS = 60;

    private static final String FLAG = "--observed";

    public enum Verdict {
        USED(true, "used"),
        OTHER_DIMENSION(true, "not used: another dimension"),
        OTHER_SERVER(true, "not used: another kind or version of server"),
        POOL_UNKNOWN(true, "not used: the log does not give its pool"),
        SHARED(false, "not used: another task shared the workers"),
        SKIPPED(false, "not used: too fast to have generated its chunks"),
        TOO_SHORT(false, "not used: too short, or silent");

        public final boolean hasRate;
        public final String words;

        Verdict(boolean hasRate, String words) {
            this.hasRate = hasRate;
            this.words = words;
        }
    }

    public static ObservedRun given(int workers, double chunksPerSecond) {
        return new ObservedRun(workers, chunksPerSecond, FLAG, "overworld", 0, false, false, Verdict.USED);
    }

    /** Of runs that come oldest first, the newest for each pool size; a brief one only if there is no other. */
    public static NavigableMap<Integer, ObservedRun> byPool(List<ObservedRun> runs) {
        NavigableMap<Integer, ObservedRun> newest = new TreeMap<>();
        runs.stream()
                .filter(run -> run.verdict == Verdict.USED)
                .sorted(Comparator.comparing(run -> run.wasGiven() || run.seconds >= LONG_ENOUGH_SECONDS))
                .forEach(run -> newest.put(run.pool(), run));
        return newest;
    }

    /** Whether the operator typed it in, and no log shows it. */
    public boolean wasGiven() {
        return source.equals(FLAG);
    }

    /** Of a run that is used. */
    public int pool() {
        return requireNonNull(workers);
    }

    /** Of a run whose verdict has one. */
    public double rate() {
        return requireNonNull(chunksPerSecond);
    }
}
