package chunklab.conform;

import java.time.Duration;

/**
 * How long an answer may take before it counts as a hang. A driver that has hung once has failed already, so it is then
 * waited for less, though still far longer than it has ever needed.
 */
final class Patience {
    private static final int BYTES_PER_SECOND = 1 << 20;
    private static final int MOST_SECONDS_FOR_BYTES = 60;
    private static final Duration PER_UNFLUSHED_CHANGE = Duration.ofMillis(100);
    private static final int MARGIN = 10;

    private final Duration limit;
    private Duration slowest = Duration.ZERO;
    private boolean hasHung;

    Patience(Duration limit) {
        this.limit = limit;
    }

    /** A runtime may have to start, and a program to be compiled. */
    Duration forHello() {
        return limit.multipliedBy(2);
    }

    /** For a request that may have to move this many bytes, and sync this many changes. */
    Duration forWork(long bytes, int changes) {
        Duration reduced = longer(limit.dividedBy(5), slowest.multipliedBy(MARGIN));
        return (hasHung && reduced.compareTo(limit) < 0 ? reduced : limit).plus(allowance(bytes, changes));
    }

    void answered(Duration took, long bytes, int changes) {
        slowest = longer(slowest, took.minus(allowance(bytes, changes)));
    }

    void hung() {
        hasHung = true;
    }

    private static Duration allowance(long bytes, int changes) {
        return PER_UNFLUSHED_CHANGE
                .multipliedBy(changes)
                .plusSeconds(Math.min(MOST_SECONDS_FOR_BYTES, bytes / BYTES_PER_SECOND));
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }
}
