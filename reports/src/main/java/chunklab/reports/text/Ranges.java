package chunklab.reports.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Forecasts in words. They have two digits, rounded outwards so that the words cover all that the range does. */
public final class Ranges {
    private Ranges() {}

    /** Such as "4.4 to 25", or "about 41.5" where the two ends are one. */
    public static String of(double low, double high) {
        return isOneFigure(low, high)
                ? "about " + Numbers.number(low)
                : rounded(low, RoundingMode.FLOOR) + " to " + rounded(high, RoundingMode.CEILING);
    }

    public static String ofHours(double low, double high) {
        if (isOneFigure(low, high)) {
            return "about " + rounded(high < 1.5 ? 60 * low : low, RoundingMode.HALF_UP)
                    + (high < 1.5 ? " minutes" : " hours");
        } else if (high < 1.5) {
            return of(60 * low, 60 * high) + " minutes";
        }
        return low < 1
                ? rounded(60 * low, RoundingMode.FLOOR) + " minutes to " + rounded(high, RoundingMode.CEILING)
                        + " hours"
                : of(low, high) + " hours";
    }

    private static boolean isOneFigure(double low, double high) {
        return high <= 1.01 * low;
    }

    /** First to six digits, so that 4.4 is not taken for the 4.3999 that it may have become. */
    private static String rounded(double value, RoundingMode mode) {
        return Numbers.number(BigDecimal.valueOf(value)
                .round(new MathContext(6))
                .round(new MathContext(2, mode))
                .doubleValue());
    }
}
