package chunklab.reports.stats;

import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One JMH result, in microseconds for each operation, with its 95% confidence interval. Stalls are left out of
 * both, as {@link Timings} says, and kept in {@code forks}.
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
        Mean mean = Mean.of(new Timings(forks).values());
        double micros = mean.value();
        return new Measurement(
                benchmark,
                params,
                micros,
                Math.max(0, micros - mean.margin()),
                micros + mean.margin(),
                forks,
                secondary,
                null);
    }

    /** With the geometric mean of the timings, which is what a {@link Ratio} divides. */
    public Measurement geometric() {
        Mean logarithm = Mean.ofLogarithms(timings().values());
        double mean = Double.isFinite(logarithm.value()) ? Math.exp(logarithm.value()) : 0;
        double factor = Math.exp(logarithm.margin());
        return new Measurement(
                benchmark,
                params,
                mean,
                mean / factor,
                mean > 0 ? mean * factor : factor,
                forks,
                secondary,
                flameGraph);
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

    /** That more than a quarter of these are noisy, and that any had stalls. */
    public static List<String> warnings(List<Measurement> all) {
        List<String> warnings = new ArrayList<>();
        long noisy = all.stream().filter(Measurement::noisy).count();
        if (4 * noisy > all.size()) {
            warnings.add("This run was noisy: " + noisy + " of " + Numbers.count(all.size(), "measurement")
                    + " have an error of more than " + Numbers.percent(NOISY_ERROR)
                    + ". Small differences cannot be detected; a longer run on an idle machine is sharper.");
        }
        long stalls = all.stream().mapToLong(Measurement::stalls).sum();
        if (stalls > 0) {
            warnings.add("The times leave out " + Numbers.count(stalls, "stall") + ", most in "
                    + Collections.max(all, Comparator.comparingLong(Measurement::stalls))
                            .name()
                    + ". If they come back on an idle machine, they are the code's own.");
        }
        return warnings;
    }

    /** How many timings were so far above the rest that they are left out. */
    public long stalls() {
        return timings().stalls();
    }

    /** Stalls included. */
    public List<Double> forkMeans() {
        return forks.stream()
                .map(fork -> fork.stream().collect(Collectors.averagingDouble(value -> value)))
                .toList();
    }

    Timings timings() {
        return new Timings(forks);
    }

    public String withError() {
        return Numbers.time(micros, high - micros);
    }
}
