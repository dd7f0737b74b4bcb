package chunklab.reports.records;

import static java.util.Objects.requireNonNull;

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
    private static final String FLAG = "--observed";

    public enum Verdict {
        USED(true, "used"),
        OTHER_DIMENSION(true, "not used: another dimension"),
        OTHER_SERVER(true, "not used: another kind or version of server"),
        POOL_UNKNOWN(true, "not used: the log does not give its pool"),
        STALLED(true, "not used: far slower than the other runs"),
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

    public boolean counts() {
        return verdict == Verdict.USED;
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
