package chunklab.reports.stats;

import chunklab.reports.text.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Results of one benchmark that differ in just one parameter, and so can be compared.
 *
 * @param label the parameters that set it apart from the benchmark's other series; empty if there are no others
 */
public record Series(String label, List<Measurement> members) {
    public static List<Series> along(String param, List<Measurement> ofOneBenchmark) {
        return ofOneBenchmark.stream()
                .collect(Collectors.groupingBy(
                        one -> label(one, param, ofOneBenchmark), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new Series(group.getKey(), group.getValue()))
                .toList();
    }

    private static String label(Measurement one, String param, List<Measurement> all) {
        Map<String, String> others = new TreeMap<>(one.params());
        others.remove(param);
        return others.entrySet().stream()
                .filter(own -> all.stream()
                        .anyMatch(other -> !other.param(own.getKey()).equals(own.getValue())))
                .map(own -> own.getKey().equals("workers") && own.getValue().matches("\\d{1,9}")
                        ? Numbers.count(Integer.parseInt(own.getValue()), "worker")
                        : own.getKey() + " " + own.getValue())
                .collect(Collectors.joining(", "));
    }

    /** A sentence about this series, which names it if there are others. */
    public String sentence(String clause) {
        return label.isEmpty()
                ? Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + "."
                : "With " + label + ", " + clause + ".";
    }
}
