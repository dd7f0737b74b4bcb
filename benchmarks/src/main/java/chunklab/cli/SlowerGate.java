package chunklab.cli;

import chunklab.reports.saved.TimeChange;
import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.stream.Stream;

/** {@code report --fail-if-slower}: a benchmark fails if it is detectably slower, and by more than the limit. */
record SlowerGate(double percent, List<TimeChange> changes) {
    SlowerGate {
        if (changes.stream().noneMatch(change -> change.ratio().hasInterval())) {
            throw new IllegalArgumentException("--fail-if-slower has nothing to judge: "
                    + (changes.isEmpty()
                            ? "the two runs have no benchmark in common"
                            : "a benchmark needs at least two timings in each run"));
        }
    }

    List<TimeChange> failures() {
        return changes.stream().filter(this::fails).toList();
    }

    /** A benchmark that passes only because it is too noisy to fail is named too. */
    List<String> lines() {
        String limit = "slower by more than " + Numbers.number(percent) + "%";
        return Stream.of(
                        Stream.of(
                                failures().isEmpty()
                                        ? "Passed: no benchmark is detectably " + limit + "."
                                        : "Failed: " + failures().size() + " of " + changes.size() + " " + limit + "."),
                        failures().stream().map(change -> "  " + words(change)),
                        changes.stream()
                                .filter(change -> !fails(change)
                                        && pastLimit(change.ratio().high()))
                                .map(change -> "  Not ruled out: " + words(change)))
                .flatMap(lines -> lines)
                .toList();
    }

    private boolean fails(TimeChange change) {
        return change.ratio().detectablyMore() && pastLimit(change.ratio().value());
    }

    private boolean pastLimit(double ratio) {
        return ratio > 1 + percent / 100;
    }

    private static String words(TimeChange change) {
        return change.now().name() + ": " + change.words();
    }
}
