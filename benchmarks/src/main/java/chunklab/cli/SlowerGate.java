package chunklab.cli;

import chunklab.reports.saved.TimeChange;
import chunklab.reports.saved.TimeChanges;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;

/** {@code report --fail-if-slower}: a benchmark fails if it is detectably slower, and by more than the limit. */
record SlowerGate(double percent, TimeChanges times) {
    SlowerGate {
        if (times.all().stream().noneMatch(change -> change.ratio().hasInterval())) {
            throw new IllegalArgumentException("--fail-if-slower has nothing to judge: "
                    + (times.all().isEmpty()
                            ? "the two runs have no benchmark in common"
                            : "a benchmark needs at least two timings in each run"));
        }
    }

    List<TimeChange> failures() {
        return times.all().stream().filter(this::fails).toList();
    }

    /** What may be past the limit and does not fail: it is too noisy, or slow only in repeated stalls, or was not run. */
    List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        for (TimeChange change : times.all()) {
            if (fails(change)) {
                continue;
            }
            if (change.now().stalls() > 1 && pastLimit(change.ratioWithStalls())) {
                doubts.add(words(change) + ", but " + Numbers.change(change.ratioWithStalls() - 1) + " with its "
                        + Numbers.count(change.now().stalls(), "stall"));
            } else if (pastLimit(change.ratio().high())) {
                doubts.add(words(change));
            }
        }
        // JMH leaves a benchmark that throws out of its results.
        times.missing().forEach(name -> doubts.add(name + ": only in the baseline"));
        return doubts;
    }

    List<String> lines() {
        String limit = "detectably slower by more than " + Numbers.number(percent) + "%.";
        List<TimeChange> failures = failures();
        List<String> lines = new ArrayList<>();
        lines.add(
                failures.isEmpty()
                        ? "Passed: no benchmark is " + limit
                        : "Failed: " + failures.size() + " of " + times.all().size() + " " + limit);
        failures.forEach(change -> lines.add("  " + words(change)));
        doubts().forEach(doubt -> lines.add("  Not ruled out: " + doubt));
        return lines;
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
