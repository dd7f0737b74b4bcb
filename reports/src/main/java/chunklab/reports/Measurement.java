package chunklab.reports;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One JMH result, in microseconds for each operation, with its 95% confidence interval.
 *
 * @param forks the iterations of each fork
 * @param secondary latency percentiles in microseconds, and counters
 * @param flameGraph relative to the report, if one was made
 */
public record Measurement(
        String benchmark,
        Map<String, String> params,
        double micros,
        double low,
        double high,
        List<List<Double>> forks,
        Map<String, Double> secondary,
        @Nullable String flameGraph) {

    /** The first one of this benchmark that has these parameters, given as name, value, name, value. */
    public static Optional<Measurement> find(List<Measurement> all, String benchmark, String... params) {
        return all.stream()
                .filter(one -> one.benchmark.equals(benchmark))
                .filter(one -> IntStream.range(0, params.length / 2)
                        .allMatch(i -> params[2 * i + 1].equals(one.params.get(params[2 * i]))))
                .findFirst();
    }

    public String param(String name) {
        return params.getOrDefault(name, "");
    }

    public double perSecond() {
        return 1e6 / micros;
    }

    /** Only if the two intervals do not touch. */
    public boolean isDetectablyFasterThan(Measurement other) {
        return high < other.low;
    }

    /** Such as "3.1 times as fast as", or "not detectably different from". */
    public String comparedWith(Measurement other) {
        if (isDetectablyFasterThan(other)) {
            return Figures.number(other.micros / micros) + " times as fast as";
        }
        return other.isDetectablyFasterThan(this)
                ? Figures.number(micros / other.micros) + " times as slow as"
                : "not detectably different from";
    }

    public String withError() {
        return Figures.number(micros) + " ± " + Figures.number(high - micros) + " µs";
    }
}
