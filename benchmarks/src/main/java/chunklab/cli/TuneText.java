package chunklab.cli;

import chunklab.reports.records.Advice;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Results;
import chunklab.reports.records.ServerFacts;
import chunklab.reports.records.Trouble;
import chunklab.reports.text.Numbers;
import chunklab.tune.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code tune} says in a terminal. The detail is left to the page. */
final class TuneText {
    private static final int MOST_WARNINGS = 2;
    private static final int MOST_RUNS = 8;

    private TuneText() {}

    static List<String> dryRun(Target target) {
        List<String> lines = new ArrayList<>(troubles(target.troubles(), true));
        for (ServerFacts.Fact fact : target.facts().evidence()) {
            lines.add(String.format(Locale.ROOT, "%-19s %-13s %s", fact.name(), fact.value(), fact.source()));
        }
        List<ObservedRun> runs = target.observed();
        lines.add("");
        lines.addAll(troubles(target.troubles(), false));
        lines.add(Numbers.count(target.logFiles(), "log") + " read, and " + Numbers.count(runs.size(), "pregeneration")
                + " found" + (runs.size() > MOST_RUNS ? ". The newest:" : runs.isEmpty() ? "." : ":"));
        runs.stream()
                .skip(Math.max(0, runs.size() - MOST_RUNS))
                .forEach(run -> lines.add("  " + describe(run) + ", " + run.verdict().words));
        target.warnings().forEach(warning -> lines.add("Warning: " + warning));
        return lines;
    }

    static String describe(ObservedRun run) {
        return run.source() + ": " + run.dimension()
                + (run.verdict().hasRate ? ", " + Numbers.number(run.rate()) + " chunks a second" : "")
                + (run.workers() == null
                        ? ""
                        : " with " + Numbers.count(run.pool(), "worker") + (run.poolAssumed() ? " (assumed)" : ""));
    }

    static List<String> answer(Results results, boolean withRadius) {
        List<String> lines = new ArrayList<>(troubles(results.troubles(), true));
        lines.add(results.world().found().get(0));
        List<String> warnings = results.allWarnings();
        warnings.stream().limit(MOST_WARNINGS).forEach(warning -> lines.add("Warning: " + warning));
        lines.add("");
        lines.addAll(troubles(results.troubles(), false));
        List<Advice> all = results.advice();
        for (int index = 0; index < all.size(); index++) {
            Advice advice = all.get(index);
            if (index == 0 || !all.get(index - 1).id().equals(advice.id())) {
                lines.add(advice.answer());
            }
            Advice.Change change = advice.change();
            if (change != null) {
                lines.add("    " + change.line() + "    in " + change.where() + " (now " + change.current() + ")");
                // Changes that are checked together say so once, after the last of them.
                if (all.subList(index + 1, all.size()).stream()
                        .noneMatch(
                                later -> later.change() != null && later.check().equals(advice.check()))) {
                    lines.add("    To check: " + advice.check());
                }
            }
        }
        lines.add("");
        lines.addAll(CompressionText.lines(CompressionTable.of(results)));
        lines.add("");
        if (withRadius) {
            lines.add(results.outlook().jobs().get(0).summary());
        }
        Optional<Advice> main = all.stream()
                .filter(advice -> advice.id().equals("pregeneration-workers"))
                .findFirst();
        main.ifPresent(advice -> lines.add("Rates: " + advice.confidence()
                + (all.stream().map(Advice::change).allMatch(Objects::isNull) ? " " + advice.check() : "")));
        if (warnings.size() > MOST_WARNINGS) {
            lines.add("The report has " + Numbers.count(warnings.size() - MOST_WARNINGS, "more warning") + ".");
        }
        return lines;
    }

    /** Those that lead the answer, or the others; and then an empty line. */
    private static List<String> troubles(List<Trouble> all, boolean leading) {
        List<Trouble> troubles =
                all.stream().filter(one -> one.leads() == leading).toList();
        List<String> lines = new ArrayList<>();
        for (int index = 0; index < troubles.size(); index++) {
            Trouble trouble = troubles.get(index);
            lines.add(trouble.headline());
            lines.add("    " + trouble.meaning());
            // Neighbours with one next step say so once.
            if (index + 1 == troubles.size()
                    || !nextStep(troubles.get(index + 1)).equals(nextStep(trouble))) {
                lines.addAll(nextStep(trouble));
            }
        }
        if (!troubles.isEmpty()) {
            lines.add("");
        }
        return lines;
    }

    private static List<String> nextStep(Trouble trouble) {
        return Stream.concat(Stream.of("Next: " + trouble.next()), Stream.ofNullable(trouble.command()))
                .map(line -> "    " + line)
                .toList();
    }
}
