package chunklab.reports.stats;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A mean, with what Student's t needs to give it an interval. */
record Mean(double value, double squaredError, double degreesOfFreedom) {
    static Mean of(double[] values) {
        return new Mean(StatUtils.mean(values), StatUtils.variance(values) / values.length, values.length - 1.0);
    }

    static Mean ofLogarithms(double[] values) {
        return of(Arrays.stream(values).map(Math::log).toArray());
    }

    /** By Welch's method, which does not take the two to be equally noisy. */
    Mean minus(Mean other) {
        double both = squaredError + other.squaredError;
        double fewer = Math.min(degreesOfFreedom, other.degreesOfFreedom);
        return new Mean(
                value - other.value, both, fewer <= 0 || both == 0 ? fewer : both * both / (weight() + other.weight()));
    }

    private double weight() {
        return squaredError * squaredError / degreesOfFreedom;
    }

    /** Half the width of the 95% interval; infinite if there are too few values for one. */
    double margin() {
        return degreesOfFreedom > 0 && Double.isFinite(squaredError)
                ? new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(0.975)
                        * Math.sqrt(squaredError)
                : Double.POSITIVE_INFINITY;
    }
}
