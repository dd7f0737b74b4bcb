package chunklab.reports.stats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The timings of one benchmark that are independent of each other, without the stalls.
 *
 * <p>Iterations of one fork share its luck with the JIT compiler, so with several forks each gives one value, its mean.
 * A stall is a timing far above its neighbours, as when another program takes the processor. It says nothing of the
 * code, and would both move the mean and widen the interval. Stalls are looked for among the iterations of each fork,
 * and then among the forks. {@code RatioTest} checks by simulation that the intervals still cover 95%.
 */
final class Timings {
    /** Five standard deviations of normal noise, in median deviations. */
    private static final double FAR = 5 * 1.4826;

    /** Beyond this share of a fork, slow timings are how the code behaves, and the rest of them stay in. */
    private static final double MOST_STALLS = 0.25;

    /** A stall is NaN, so that the values keep their places for pairing. */
    private final double[] values;

    private final long stalls;

    Timings(List<List<Double>> forks) {
        double[][] iterations = forks.stream()
                .map(fork -> fork.stream().mapToDouble(value -> value).toArray())
                .toArray(double[][]::new);
        long found = strikeStalls(iterations);
        if (iterations.length == 1) {
            values = iterations[0];
        } else {
            values = Arrays.stream(iterations)
                    .mapToDouble(fork -> Arrays.stream(kept(fork)).average().orElse(Double.NaN))
                    .toArray();
            found += strikeStalls(values);
        }
        stalls = found;
    }

    long stalls() {
        return stalls;
    }

    double[] values() {
        return kept(values);
    }

    /** For two that took turns: this one's time over the other's, in each turn in which neither stalled. */
    double[] over(Timings other) {
        return kept(IntStream.range(0, Math.min(values.length, other.values.length))
                .mapToDouble(turn -> values[turn] / other.values[turn])
                .toArray());
    }

    private static double[] kept(double[] values) {
        return Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
    }

    /** Each group has a middle of its own, and they share one spread. Returns how many were struck out. */
    private static long strikeStalls(double[]... groups) {
        double[] deviations = Arrays.stream(groups)
                // The middle's own deviation is zero, and is no evidence of the spread.
                .flatMapToDouble(group -> Arrays.stream(logsOverMiddle(group))
                        .map(Math::abs)
                        .sorted()
                        .skip(1))
                .toArray();
        if (deviations.length == 0) {
            return 0;
        }
        // Few timings can lie close together by chance, so a stall must also be 1.67 times the middle of 3, or 1.1 of
        // 20.
        double limit = Math.max(FAR * middle(deviations), Math.log1p(2.0 / (deviations.length + groups.length)));
        long struck = 0;
        for (double[] group : groups) {
            double[] excess = logsOverMiddle(group);
            List<Integer> stalls = IntStream.range(0, group.length)
                    .filter(index -> excess[index] > limit)
                    .boxed()
                    .sorted(Comparator.comparingDouble(index -> -excess[index]))
                    .limit((long) Math.ceil(MOST_STALLS * group.length))
                    .toList();
            stalls.forEach(index -> group[index] = Double.NaN);
            struck += stalls.size();
        }
        return struck;
    }

    private static double[] logsOverMiddle(double[] group) {
        double middle = middle(group);
        return Arrays.stream(group).map(value -> Math.log(value / middle)).toArray();
    }

    /** The lower of two middles, since a stall is only ever slow. */
    private static double middle(double[] values) {
        return Arrays.stream(values)
                .sorted()
                .skip(Math.max(0, values.length - 1) / 2)
                .findFirst()
                .orElse(Double.NaN);
    }
}
