package chunklab.reports.stats;

import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * How many times as long one benchmark takes as another, with a 95% confidence interval.
 *
 * <p>The interval is worked out on logarithms, since noise stretches a time in proportion to it. Two wide intervals on
 * the times themselves can both reach down to nothing, and so touch however far apart the times are.
 *
 * @param of the name of the one, and {@code to} of the other
 * @param high infinite if there were too few values for an interval
 */
public record Ratio(String of, String to, double value, double low, double high) {
    /** The error that the ratios which decide advice should stay within. */
    public static final double TARGET_ERROR = 0.15;

    /** For two that took turns, so that the noise of each moment fell on both, and cancels. */
    public static Ratio paired(Measurement one, Measurement other) {
        DescriptiveStatistics first = logarithms(one);
        DescriptiveStatistics second = logarithms(other);
        DescriptiveStatistics pairs = new DescriptiveStatistics(IntStream.range(0, (int) first.getN())
                .mapToDouble(index -> first.getElement(index) - second.getElement(index))
                .toArray());
        return within(one, other, squaredError(pairs), pairs.getN() - 1.0);
    }

    /** For two that were measured at different times, by Welch's method. */
    public static Ratio independent(Measurement one, Measurement other) {
        DescriptiveStatistics first = logarithms(one);
        DescriptiveStatistics second = logarithms(other);
        double a = squaredError(first);
        double b = squaredError(second);
        double freedom = (a + b) * (a + b) / (a * a / (first.getN() - 1.0) + b * b / (second.getN() - 1.0));
        return within(one, other, a + b, a + b == 0 ? Math.min(first.getN(), second.getN()) - 1.0 : freedom);
    }

    /** The one of {@code paired} that is about these two, if there is one. */
    public static Ratio between(Measurement one, Measurement other, List<Ratio> paired) {
        return paired.stream()
                .filter(ratio -> ratio.of.equals(one.name()) && ratio.to.equals(other.name()))
                .findFirst()
                .orElseGet(() -> independent(one, other));
    }

    private static Ratio within(Measurement one, Measurement other, double squaredError, double freedom) {
        double factor = freedom > 0
                ? Math.exp(new TDistribution(freedom).inverseCumulativeProbability(0.975) * Math.sqrt(squaredError))
                : Double.POSITIVE_INFINITY;
        double value = one.micros() / other.micros();
        return new Ratio(one.name(), other.name(), value, value / factor, value * factor);
    }

    private static DescriptiveStatistics logarithms(Measurement measurement) {
        return new DescriptiveStatistics(
                measurement.independentValues().stream().mapToDouble(Math::log).toArray());
    }

    private static double squaredError(DescriptiveStatistics values) {
        return values.getVariance() / values.getN();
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
        return Numbers.number(value) + (Double.isFinite(high) ? " (" + Numbers.range(low, high) + ")" : "");
    }

    /** A clause such as "LZ4 is 3.1 times as fast as deflate (2.9 to 3.3)". The names are of {@code to} and of {@code of}. */
    public String words(String contender, String baseline) {
        if (high == Double.POSITIVE_INFINITY) {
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
