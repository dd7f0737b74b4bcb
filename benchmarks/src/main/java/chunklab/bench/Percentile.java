package chunklab.bench;

import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.Aggregator;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ResultRole;

/** Iterations and forks are summed up by merging their histograms, since a mean of percentiles is no percentile. */
final class Percentile extends Result<Percentile> {
    static final Map<String, Double> ALL =
            new TreeMap<>(Map.of("p50", 50.0, "p90", 90.0, "p99", 99.0, "p99.9", 99.9, "max", 100.0));

    private static final long serialVersionUID = 1L;

    private final double percent;
    private final Histogram nanos;

    Percentile(String name, double percent, Histogram nanos) {
        super(ResultRole.SECONDARY, name, of(nanos.getValueAtPercentile(percent) / 1e3), "us", AggregationPolicy.AVG);
        this.percent = percent;
        this.nanos = nanos;
    }

    @Override
    protected Aggregator<Percentile> getThreadAggregator() {
        return getIterationAggregator();
    }

    @Override
    protected Aggregator<Percentile> getIterationAggregator() {
        return parts -> {
            Histogram merged = new Histogram(2);
            parts.forEach(part -> merged.add(part.nanos));
            return new Percentile(label, percent, merged);
        };
    }
}
