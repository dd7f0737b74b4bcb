package chunklab.reports.saved;

import static chunklab.reports.saved.Conditions.Subject.OPTIONS;
import static chunklab.reports.saved.Conditions.Subject.WORLDS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import chunklab.reports.saved.Conditions.Fact;
import chunklab.reports.saved.Conditions.Subject;
import chunklab.reports.stats.Measurement;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What JMH writes with {@code -rf json}, in any mode and unit. */
final class JmhJson {
    private static final Map<String, Double> MICROS =
            Map.of("ns", 1e-3, "us", 1.0, "ms", 1e3, "s", 1e6, "min", 6e7, "hr", 3.6e9, "day", 8.64e10);

    private static final String WORLD_FLAG = "-Dchunklab.world=";

    private JmhJson() {}

    static List<Measurement> measurements(JsonNode results) {
        Function<JsonNode, String> name = naming(results);
        return results.valueStream()
                .map(result -> measurement(name.apply(result), result))
                .toList();
    }

    /** The little that JMH records about the machine. */
    static Map<String, String> setup(JsonNode results) {
        List<JsonNode> all = results.valueStream().toList();
        return new TreeMap<>(Map.of(
                "Java",
                either(all, JmhJson::java),
                "JMH",
                either(all, result -> result.path("jmhVersion").asText())));
    }

    /** A warning for each way in which results of several files cannot be compared with each other. */
    static List<String> unlike(JsonNode results) {
        List<JsonNode> all = results.valueStream().toList();
        return Stream.<Function<JsonNode, String>>of(JmhJson::world, JmhJson::java)
                .filter(value -> all.stream().map(value).distinct().count() > 1)
                .map(value -> "These results are from " + either(all, value)
                        + ", so a difference between two of them may come from that.")
                .toList();
    }

    /** The world and the options that these benchmarks ran with. */
    static List<Fact> conditions(JsonNode results, Set<String> benchmarks) {
        Function<JsonNode, String> name = naming(results);
        List<JsonNode> chosen = results.valueStream()
                .filter(result -> benchmarks.contains(name.apply(result)))
                .toList();
        return Stream.of(
                        fact(WORLDS, "World", chosen, JmhJson::world),
                        fact(OPTIONS, "JVM flags", chosen, JmhJson::flags),
                        fact(
                                OPTIONS,
                                "Forks",
                                chosen,
                                result -> result.path("forks").asText()),
                        fact(OPTIONS, "Warm-up", chosen, result -> iterations(result, "warmup")),
                        fact(OPTIONS, "Measurement", chosen, result -> iterations(result, "measurement")))
                .filter(fact -> !fact.value().isEmpty())
                .toList();
    }

    private static Fact fact(Subject subject, String name, List<JsonNode> results, Function<JsonNode, String> value) {
        return new Fact(subject, name, either(results, value));
    }

    private static String either(List<JsonNode> results, Function<JsonNode, String> value) {
        return results.stream().map(value).distinct().sorted().collect(joining(" or "));
    }

    private static String java(JsonNode result) {
        return result.path("vmName").asText() + " " + result.path("vmVersion").asText();
    }

    /** Empty for the JSON that {@code tune} leaves, whose chunks came from a file that is gone. */
    private static String world(JsonNode result) {
        return jvmArgs(result).anyMatch(flag -> flag.startsWith("-Dchunklab.savedSample="))
                ? ""
                : jvmArgs(result)
                        .filter(flag -> flag.startsWith(WORLD_FLAG))
                        .map(flag -> flag.substring(WORLD_FLAG.length()))
                        .reduce("the sample world", (earlier, later) -> later);
    }

    /** Without those that name the chunks, or a folder that is new in every run. */
    private static String flags(JsonNode result) {
        List<String> flags = jvmArgs(result)
                .filter(flag -> !flag.matches("-Dchunklab\\.(world=.*|\\w+=.*chunklab-scratch-.*)"))
                .toList();
        return flags.isEmpty() ? "none" : String.join(" ", flags);
    }

    private static Stream<String> jvmArgs(JsonNode result) {
        return result.path("jvmArgs").valueStream().map(JsonNode::asText);
    }

    private static String iterations(JsonNode result, String phase) {
        return result.has(phase + "Iterations")
                ? result.path(phase + "Iterations").asText() + " of "
                        + result.path(phase + "Time").asText()
                : "";
    }

    /** A result's class and method, with the package only if another package has the same. */
    private static Function<JsonNode, String> naming(JsonNode results) {
        Map<String, String> names = new HashMap<>();
        results.valueStream()
                .map(result -> result.required("benchmark").asText())
                .distinct()
                .collect(groupingBy(full -> full.replaceFirst(".*\\.([^.]+\\.[^.]+)$", "$1")))
                .forEach((brief, fulls) -> fulls.forEach(full -> names.put(full, fulls.size() == 1 ? brief : full)));
        return result -> requireNonNull(names.get(result.required("benchmark").asText()));
    }

    private static Measurement measurement(String name, JsonNode result) {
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
