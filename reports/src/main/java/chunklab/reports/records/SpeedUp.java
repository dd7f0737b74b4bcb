package chunklab.reports.records;

import java.util.Locale;

/** How many times as fast: the simulation's own figure, and the range in which a real server's is thought to lie. */
public record SpeedUp(double expected, double low, double high) {
    /** Such as "3.4 to 5.6". Rounded outwards, so that the words cover all that the range does. */
    public String words() {
        return low == high ? tenths(10 * low) : tenths(Math.floor(10 * low)) + " to " + tenths(Math.ceil(10 * high));
    }

    private static String tenths(double count) {
        return String.format(Locale.ROOT, "%.1f", count / 10);
    }
}
