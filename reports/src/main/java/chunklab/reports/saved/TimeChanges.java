package chunklab.reports.saved;

import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.stats.Measurement;
import chunklab.reports.text.Numbers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The benchmarks of two runs, side by side.
 *
 * @param all the detectable ones first, and of those the largest
 * @param missing the names of those that only the baseline has, and {@code added} of those that it lacks
 */
public record TimeChanges(List<TimeChange> all, List<String> missing, List<String> added) {
    private static final int MOST_NAMED = 3;

    static TimeChanges between(List<Measurement> before, List<Measurement> after) {
        Map<List<Object>, Measurement> old =
                before.stream().collect(Collectors.toMap(TimeChanges::key, one -> one, (first, later) -> first));
        List<TimeChange> changes = after.stream()
                .flatMap(now -> Stream.ofNullable(old.get(key(now))).map(earlier -> TimeChange.of(earlier, now)))
                .sorted(Comparator.comparingDouble(change ->
                        change.detectable() ? -Math.abs(Math.log(change.ratio().value())) : 0))
                .toList();
        return new TimeChanges(changes, onlyIn(before, after), onlyIn(after, before));
    }

    private static List<String> onlyIn(List<Measurement> run, List<Measurement> other) {
        Set<List<Object>> shared = other.stream().map(TimeChanges::key).collect(Collectors.toSet());
        return run.stream()
                .filter(one -> !shared.contains(key(one)))
                .map(Measurement::name)
                .toList();
    }

    private static List<Object> key(Measurement one) {
        Map<String, String> params = new HashMap<>(one.params());
        params.remove(JmhFiles.FROM);
        return List.of(one.benchmark(), params);
    }

    /** {@code ending} follows the answer. */
    Section section(String question, String ending) {
        String largest = all.stream()
                .filter(TimeChange::detectable)
                .findFirst()
                .map(most -> "\n" + most.now().name() + " changed most: " + most.words() + "."
                        + (Math.min(
                                                most.old().forks().size(),
                                                most.now().forks().size())
                                        > 1
                                ? ""
                                : " That leaves out how JVMs differ, since a run had only one."))
                .orElse("");
        return new Section(
                question,
                tally()
                        + largest
                        + named("Only in the baseline", missing)
                        + named("Not in the baseline", added)
                        + ending,
                List.of(Basis.MEASURED),
                List.of(),
                all.isEmpty()
                        ? List.of()
                        : List.of(Section.Table.of(
                                all, TimeChanges::row, "Benchmark", "Change in time", "Baseline", "Now")),
                List.of(
                        "Times are geometric means, without stalls. Brackets hold the 95% interval on a change, which counts only if that leaves out 0."));
    }

    private String tally() {
        if (all.isEmpty()) {
            return "The two runs have no benchmark in common.";
        }
        long faster = count(change -> change.ratio().detectablyLess());
        long slower = count(change -> change.ratio().detectablyMore());
        long unknown = count(change -> !change.judged());
        return "Of " + Numbers.count(all.size(), "benchmark") + " in both runs: " + faster + " faster, " + slower
                + " slower, and " + (all.size() - faster - slower - unknown) + " with no detectable difference"
                + (unknown == 0 ? "." : "; " + unknown + " with too few timings to tell.");
    }

    private long count(Predicate<TimeChange> kind) {
        return all.stream().filter(kind).count();
    }

    private static String named(String heading, List<String> names) {
        return names.isEmpty()
                ? ""
                : "\n" + heading + ": " + names.stream().limit(MOST_NAMED).collect(Collectors.joining("; "))
                        + (names.size() > MOST_NAMED ? "; and " + (names.size() - MOST_NAMED) + " more." : ".");
    }

    private static List<Object> row(TimeChange change) {
        return List.of(
                change.now().name(),
                change.detectable()
                        ? Section.Cell.verdict(change.ratio().detectablyLess(), change.words())
                        : change.words(),
                Section.Cell.unbroken(change.old().withError()),
                Section.Cell.unbroken(change.now().withError()));
    }
}
