package chunklab.tune.advice;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The pool that is enough: the smallest that comes within 5% of the best. */
final class Knee {
    static final double WITHIN = 0.05;

    private Knee() {}

    /** {@code pools} go from the smallest to the largest, and there is at least one. */
    static <T> T of(List<T> pools, ToDoubleFunction<T> rate) {
        double best = pools.stream().mapToDouble(rate).max().orElseThrow();
        return pools.stream()
                .filter(pool -> rate.applyAsDouble(pool) >= (1 - WITHIN) * best)
                .findFirst()
                .orElseThrow();
    }
}
