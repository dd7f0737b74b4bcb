package chunklab.reports.stats;

import chunklab.reports.text.Numbers;
import java.util.List;

/**
 * How many times as long one benchmark takes as another, with a 95% confidence interval.
 *
 * <p>Both the ratio and its interval are worked out on logarithms, since noise stretches a time in proportion to it,
 * and from the same {@link Timings}, which leave stalls out.
 *
 * @param of the name of the one, and {@code to} of the other
 * @param high infinite if there were too few values for an interval
 */
public record Ratio(String of, String to, double value, double low, double high) {
    /** The error that the ratios which decide advice should stay within. */
    public static final double TARGET_ERROR = 0.15;

    /** Equal timings must not differ by the rounding of their logarithms. */
    private static final double LEAST_MARGIN = 1e-9;

    /** For two that took turns, so that the noise of each moment fell on both, and cancels. */
    public static Ratio paired(Measurement one, Measurement other) {
        return of(one, other, Mean.ofLogarithms(one.timings().over(other.timings())));
    }

    /** For two that were measured at different times. */
    public static Ratio independent(Measurement one, Measurement other) {
        return of(
                one,
                other,
                Mean.ofLogarithms(one.timings().values())
                        .minus(Mean.ofLogarithms(other.timings().values())));
    }

    /** The one of {@code paired} that is about these two, if there is one. */
    public static Ratio between(Measurement one, Measurement other, List<Ratio> paired) {
        return paired.stream()
                .filter(ratio -> ratio.of.equals(one.name()) && ratio.to.equals(other.name()))
                .findFirst()
                .orElseGet(() -> independent(one, other));
    }

    private static Ratio of(Measurement one, Measurement other, Mean logarithm) {
        double value = Math.exp(logarithm.value());
        double factor = Math.exp(Math.max(LEAST_MARGIN, logarithm.margin()));
        return Double.isFinite(factor)
                ? new Ratio(one.name(), other.name(), value, value / factor, value * factor)
                : new Ratio(one.name(), other.name(), value, 0, Double.POSITIVE_INFINITY);
    }

    public boolean hasInterval() {
        return Double.isFinite(high);
    }

    public boolean detectablyMore() {
        return low > 1;
    }

    public boolean detectablyLess() {
        return high < 1;
    }

    /** The larger of its two sides, as a share. */
    public double error() {
        return high / value - 1;
    }

    /** Such as "3.1 (2.9 to 3.3)". */
    public String withRange() {
        return Numbers.number(value) + (hasInterval() ? " (" + Numbers.range(low, high) + ")" : "");
    }

    /** A clause such as "LZ4 is 3.1 times as fast as deflate (2.9 to 3.3)". The names are of {@code to} and of {@code of}. */
    public String words(String contender, String baseline) {
        if (!hasInterval()) {
            return contender + " ran " + Numbers.number(value) + " times as fast as " + baseline
                    + " (in too few timings to tell that from noise)";
        }
        if (detectablyMore()) {
            return contender + " is " + Numbers.number(value) + " times as fast as " + baseline + " ("
                    + Numbers.range(low, high) + ")";
        }
        return detectablyLess()
                ? contender + " takes " + Numbers.number(1 / value) + " times as long as " + baseline + " ("
                        + Numbers.range(1 / high, 1 / low) + ")"
                : "there is no detectable difference between " + contender + " and " + baseline;
    }
}
