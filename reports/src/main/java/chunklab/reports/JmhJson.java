package chunklab.reports;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What JMH writes with {@code -rf json}, in any mode and unit. */
final class JmhJson {
    private static final Map<String, Double> MICROS =
            Map.of("ns", 1e-3, "us", 1.0, "ms", 1e3, "s", 1e6, "min", 6e7, "hr", 3.6e9, "day", 8.64e10);

    private JmhJson() {}

    static List<Measurement> measurements(JsonNode results) {
        return results.valueStream().map(JmhJson::measurement).toList();
    }

    /** The little that JMH records about the machine. */
    static Map<String, String> setup(JsonNode results) {
        JsonNode first = results.path(0);
        return new TreeMap<>(Map.of(
                "Java",
                first.path("vmName").asText() + " " + first.path("vmVersion").asText(),
                "JMH",
                first.path("jmhVersion").asText()));
    }

    private static Measurement measurement(JsonNode result) {
        String name = result.required("benchmark").asText().replaceFirst(".*\\.([^.]+\\.[^.]+)$", "$1");
        Map<String, String> params = new TreeMap<>();
        result.path("params").forEachEntry((key, value) -> params.put(key, value.asText()));
        if (!result.path("mode").asText("avgt").equals("avgt")) {
            params.put("mode", result.path("mode").asText());
        }
        if (result.path("threads").asInt(1) != 1) {
            params.put("JMH threads", result.path("threads").asText());
        }
        Map<String, Double> secondary = new TreeMap<>();
        result.path("secondaryMetrics").forEachEntry((key, metric) -> {
            // JMH writes NaN for a counter that has no value.
            double score = numberIn(metric.path("score"));
            if (Double.isFinite(score) || Measurement.PERCENTILES.contains(key)) {
                secondary.put(key, score);
            }
        });
        return Measurement.of(name, params, forks(name, result.required("primaryMetric")), secondary);
    }

    private static List<List<Double>> forks(String name, JsonNode metric) {
        String unit = metric.path("scoreUnit").asText();
        Double micros = MICROS.get(unit.replaceAll("^ops/|/op$", ""));
        if (micros == null) {
            throw new IllegalArgumentException(name + " has the unknown unit \"" + unit + "\"");
        }
        if (metric.has("score")) {
            timing(name, metric.path("score"));
        }
        List<List<Double>> forks = metric.path(metric.has("rawData") ? "rawData" : "rawDataHistogram")
                .valueStream()
                .map(fork -> fork.valueStream()
                        .filter(iteration -> !iteration.isArray() || !iteration.isEmpty())
                        .map(iteration -> iteration.isArray() ? meanOf(name, iteration) : timing(name, iteration))
                        .map(score -> unit.startsWith("ops/") ? micros / score : micros * score)
                        .toList())
                .filter(fork -> !fork.isEmpty())
                .toList();
        if (forks.isEmpty()) {
            throw new IllegalArgumentException(name + " has no measured iteration");
        }
        return forks;
    }

    private static double timing(String name, JsonNode value) {
        return Measurement.checked(name, numberIn(value));
    }

    private static double numberIn(JsonNode value) {
        return value.asDouble(Double.NaN);
    }

    /** Pairs of a value and a count. */
    private static double meanOf(String name, JsonNode histogram) {
        return histogram
                        .valueStream()
                        .mapToDouble(pair -> timing(name, pair.path(0)) * timing(name, pair.path(1)))
                        .sum()
                / histogram
                        .valueStream()
                        .mapToDouble(pair -> pair.path(1).asDouble())
                        .sum();
    }
}
