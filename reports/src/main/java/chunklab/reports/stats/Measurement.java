package chunklab.reports.stats;

import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * One JMH result, in microseconds for each operation, with its 95% confidence interval.
 *
 * @param high infinite if a single value was measured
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
    public static final List<String> PERCENTILES = List.of("p50", "p90", "p99", "p99.9", "max");
    private static final double NOISY_ERROR = 0.25;

    public Measurement {
        if (flameGraph != null && !flameGraph.matches("flame/[\\w.-]+\\.html")) {
            throw new IllegalArgumentException("a flame graph must be in the folder flame");
        }
    }

    public static Measurement of(
            String benchmark, Map<String, String> params, List<List<Double>> forks, Map<String, Double> secondary) {
        SummaryStatistics values = new SummaryStatistics();
        independentValuesOf(forks).forEach(values::addValue);
        double margin = values.getN() < 2
                ? Double.POSITIVE_INFINITY
                : new TDistribution(values.getN() - 1.0).inverseCumulativeProbability(0.975)
                        * values.getStandardDeviation()
                        / Math.sqrt((double) values.getN());
        double mean = values.getMean();
        return new Measurement(
                benchmark, params, mean, Math.max(0, mean - margin), mean + margin, forks, secondary, null);
    }

    /** Throws unless it is a number that a time or a rate can be. */
    public static double checked(String owner, double timing) {
        if (!Double.isFinite(timing) || timing < 0) {
            throw new IllegalArgumentException(owner + " has the impossible timing " + timing);
        }
        return timing;
    }

    public void checkTimings() {
        Stream.of(
                        Stream.of(micros, low),
                        Stream.of(high).filter(bound -> bound != Double.POSITIVE_INFINITY),
                        forks.stream().flatMap(List::stream),
                        PERCENTILES.stream().filter(secondary::containsKey).map(this::secondary))
                .flatMap(timings -> timings)
                .forEach(timing -> checked(benchmark, Objects.requireNonNullElse(timing, Double.NaN)));
    }

    /** The first one of this benchmark that has these parameters, given as name, value, name, value. */
    public static Measurement find(List<Measurement> all, String benchmark, String... params) {
        return named(all, benchmark).stream()
                .filter(one -> IntStream.range(0, params.length / 2)
                        .allMatch(i -> params[2 * i + 1].equals(one.params.get(params[2 * i]))))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no measurement of " + benchmark + " " + String.join(" ", params)));
    }

    public static List<Measurement> named(List<Measurement> all, String benchmark) {
        return all.stream().filter(one -> one.benchmark.equals(benchmark)).toList();
    }

    public Measurement withFlameGraph(@Nullable String link) {
        return new Measurement(benchmark, params, micros, low, high, forks, secondary, link);
    }

    public String param(String name) {
        return params.getOrDefault(name, "");
    }

    public String name() {
        return (benchmark + " " + describeParams()).strip();
    }

    public String describeParams() {
        return new TreeMap<>(params)
                .entrySet().stream()
                        .map(param -> param.getKey() + " " + param.getValue())
                        .collect(Collectors.joining(", "));
    }

    public double secondary(String name) {
        return secondary.getOrDefault(name, Double.NaN);
    }

    public double perSecond() {
        return 1e6 / micros;
    }

    public boolean hasInterval() {
        return Double.isFinite(high);
    }

    public boolean hasPercentiles() {
        return secondary.keySet().containsAll(PERCENTILES);
    }

    public boolean noisy() {
        return high > (1 + NOISY_ERROR) * micros;
    }

    /** A warning, if more than a quarter of these are noisy. */
    public static Optional<String> noiseWarning(List<Measurement> all) {
        long noisy = all.stream().filter(Measurement::noisy).count();
        return 4 * noisy <= all.size()
                ? Optional.empty()
                : Optional.of("This run was noisy: " + noisy + " of " + Numbers.count(all.size(), "measurement")
                        + " have an error of more than " + Numbers.percent(NOISY_ERROR)
                        + ". Small differences cannot be detected; a longer run on an idle machine is sharper.");
    }

    public List<Double> forkMeans() {
        return meansOf(forks);
    }

    List<Double> independentValues() {
        return independentValuesOf(forks);
    }

    /** Iterations of one fork share its luck with the JIT compiler, so an interval is over forks if there are several. */
    private static List<Double> independentValuesOf(List<List<Double>> forks) {
        return forks.size() > 1 ? meansOf(forks) : forks.get(0);
    }

    private static List<Double> meansOf(List<List<Double>> forks) {
        return forks.stream()
                .map(fork -> fork.stream().collect(Collectors.averagingDouble(value -> value)))
                .toList();
    }

    public String withError() {
        return Numbers.number(micros) + " ± " + Numbers.number(high - micros) + " µs";
    }
}
