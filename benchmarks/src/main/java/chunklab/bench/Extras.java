package chunklab.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;

/** {@code -prof chunklab.bench.Extras} adds latency percentiles, sizes and processor times to JMH's results. */
public final class Extras implements InternalProfiler {
    static final Histogram NANOS = new ConcurrentHistogram(TimeUnit.HOURS.toNanos(1), 2);

    private static final Map<String, Double> GAUGES = new ConcurrentHashMap<>();
    private static volatile boolean watching;

    /** Reported with every iteration of this trial. */
    public static void gauge(String name, double value) {
        GAUGES.put(name, value);
    }

    /** Returns those that there were. */
    static Map<String, Double> replaceGauges(Map<String, Double> gauges) {
        Map<String, Double> former = Map.copyOf(GAUGES);
        GAUGES.clear();
        GAUGES.putAll(gauges);
        return former;
    }

    static boolean watching() {
        return watching;
    }

    @Override
    public String getDescription() {
        return "chunklab's latency percentiles, sizes and processor times";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        watching = true;
        NANOS.reset();
    }

    @Override
    public List<org.openjdk.jmh.results.Result<?>> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        List<org.openjdk.jmh.results.Result<?>> results = new ArrayList<>();
        if (NANOS.getTotalCount() > 0) {
            Histogram copy = new Histogram(2);
            copy.add(NANOS);
            Percentile.ALL.forEach((name, percent) -> results.add(new Percentile(name, percent, copy)));
        }
        GAUGES.forEach((name, value) -> results.add(new org.openjdk.jmh.results.ScalarResult(
                name, value, unitOf(name), org.openjdk.jmh.results.AggregationPolicy.AVG)));
        return results;
    }

    private static String unitOf(String gauge) {
        return gauge.endsWith("Bytes") ? "B" : gauge.endsWith("Chunks") ? "#" : "us";
    }
}
