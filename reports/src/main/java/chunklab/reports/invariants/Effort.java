package chunklab.reports.invariants;

import chunklab.reports.text.Numbers;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How hard a check tried.
 *
 * @param counts by unit, such as "case" or "crash state"
 * @param seed null if it draws nothing at random
 * @param reached for each situation that it must reach, how many cases did
 */
public record Effort(Map<String, Long> counts, @Nullable String seed, Map<String, Long> reached) {
    public Effort plus(Effort other) {
        Map<String, Long> sums = new LinkedHashMap<>(counts);
        other.counts.forEach((unit, count) -> sums.merge(unit, count, Long::sum));
        return new Effort(sums, seed == null ? other.seed : seed, reached);
    }

    public String words() {
        return counts.entrySet().stream()
                        .map(count -> Numbers.count(count.getValue(), count.getKey()))
                        .collect(Collectors.joining(", "))
                + (seed == null ? "" : ", seed " + seed);
    }

    public String situations() {
        return reached.entrySet().stream()
                .map(situation -> situation.getKey() + " (" + Numbers.count(situation.getValue()) + ")")
                .collect(Collectors.joining(", "));
    }
}
