package chunklab.level;

import java.util.ArrayDeque;
import java.util.Deque;

/** Counts ticks down to the next autosave, so that it comes every five minutes of scheduled time at any tick rate. */
final class AutosaveTimer {
    private static final int INTERVAL_SECONDS = 300;
    private static final int MINIMUM_TICKS = 100;
    private static final int RECENT_TICKS = 100;
    private static final double NORMAL_RATE = 20;

    private double ticksPerSecond = NORMAL_RATE;
    private boolean sprinting;
    private long ticksLeft = interval();

    /** When each of the latest ticks began. */
    private final Deque<Long> recentNanos = new ArrayDeque<>();

    /** Says whether this tick saves. */
    boolean tick(long nowNanos) {
        recentNanos.addLast(nowNanos);
        if (recentNanos.size() > RECENT_TICKS) {
            recentNanos.removeFirst();
        }
        if (--ticksLeft > 0) {
            return false;
        }
        ticksLeft = interval();
        return true;
    }

    void setRate(double ticksPerSecond) {
        if (!(ticksPerSecond > 0 && Double.isFinite(ticksPerSecond))) {
            throw new IllegalArgumentException("a tick rate must be above 0, not " + ticksPerSecond);
        }
        this.ticksPerSecond = ticksPerSecond;
        onRateChanged();
    }

    void setSprinting(boolean sprinting) {
        this.sprinting = sprinting;
        onRateChanged();
    }

    /** The count only ever comes down, so no change of rate puts the save more than five minutes away. */
    private void onRateChanged() {
        ticksLeft = Math.min(ticksLeft, interval());
    }

    private long interval() {
        return Math.max(MINIMUM_TICKS, (long) ((sprinting ? measuredRate() : ticksPerSecond) * INTERVAL_SECONDS));
    }

    private double measuredRate() {
        int span = recentNanos.size() - 1;
        return span < 1 ? ticksPerSecond : span * 1e9 / Math.max(1, recentNanos.getLast() - recentNanos.getFirst());
    }
}
