package chunklab.reports.records;

import java.util.Locale;

/** How many times as fast: the simulation's own figure, and the range in which a real server's is thought to lie. */
public record SpeedUp(double expected, double low, double high) {
    /** Wide enough to hold the other's range too. */
    public SpeedUp holding(SpeedUp other) {
        return new SpeedUp(expected, Math.min(low, other.low), Math.max(high, other.high));
    }

    /** Such as "3.4 to 5.6". */
    public String words() {
        return low == high ? tenths(low) : tenths(low) + " to " + tenths(high);
    }

    private static String tenths(double times) {
        return String.format(Locale.ROOT, "%.1f", times);
    }
}
