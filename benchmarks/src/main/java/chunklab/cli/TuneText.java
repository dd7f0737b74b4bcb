package chunklab.cli;

import chunklab.reports.records.Advice;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Results;
import chunklab.reports.records.ServerFacts;
import chunklab.reports.records.Trouble;
import chunklab.reports.text.Numbers;
import chunklab.tune.Target;
import chunklab.tune.logs.ServerLogs;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What {@code tune} says in a terminal. The detail is left to the page. */
final class TuneText {
    private static final int MOST_WARNINGS = 2;
    private static final int MOST_RUNS = 8;
    private static final Set<String> SAVING = Set.of("sync-writes", "compression");

    private TuneText() {}

    static List<String> urgentTroubles(Target target) {
        return troubles(target.troubles(), true);
    }

    static List<String> dryRun(Target target) {
        List<String> lines = new ArrayList<>(urgentTroubles(target));
        for (ServerFacts.Fact fact : target.facts().evidence()) {
            lines.add(String.format(Locale.ROOT, "%-19s %-13s %s", fact.name(), fact.value(), fact.source()));
        }
        List<ObservedRun> runs = target.observed();
        lines.add("");
        lines.addAll(troubles(target.troubles(), false));
        lines.add(logsRead(target));
        if (!runs.isEmpty()) {
            lines.add(Numbers.count(runs.size(), "pregeneration") + (runs.size() > MOST_RUNS ? ". The newest:" : ":"));
        }
        runs.stream()
                .skip(Math.max(0, runs.size() - MOST_RUNS))
                .forEach(run -> lines.add("  " + describe(run) + ", " + run.verdict().words));
        Optional.ofNullable(target.facts().chunksPerSecond())
                .ifPresent(rate -> lines.add("The forecast starts from " + Numbers.number(rate) + " chunks a second."));
        target.warnings().forEach(warning -> lines.add("Warning: " + warning));
        return lines;
    }

    /** Silence about trouble could mean that there is none, or that the logs were missing or not understood. */
    static String logsRead(Target target) {
        ServerLogs logs = target.logs();
        if (logs.files() == 0) {
            return "No log was found, so nothing is known of lag or other trouble.";
        }
        return Numbers.count(logs.files(), "log") + " read"
                + (logs.troubles().isEmpty() && logs.warnings().isEmpty()
                        ? ", with no lag or other trouble that tune knows."
                        : ".");
    }

    static String describe(ObservedRun run) {
        return run.source() + ": " + run.dimension()
                + (run.verdict().hasRate
                        ? ", " + Numbers.number(run.rate()) + (run.rate() == 1 ? " chunk" : " chunks") + " a second"
                        : "")
                + (run.workers() == null
                        ? ""
                        : " with " + Numbers.count(run.pool(), "worker") + (run.poolAssumed() ? " (assumed)" : ""));
    }

    /** All that follows the {@link #urgentTroubles}. */
    static List<String> answer(Results results, boolean withRadius) {
        List<String> lines = new ArrayList<>(List.of(results.world().found().get(0)));
        List<String> warnings = results.allWarnings();
        warnings.stream().limit(MOST_WARNINGS).forEach(warning -> lines.add("Warning: " + warning));
        if (warnings.size() > MOST_WARNINGS) {
            lines.add("The report has " + Numbers.count(warnings.size() - MOST_WARNINGS, "more warning") + ".");
        }
        lines.add("");
        lines.addAll(troubles(results.troubles(), false));
        List<Advice> saving = results.advice().stream()
                .filter(advice -> SAVING.contains(advice.id()))
                .toList();
        List<Advice> generation = results.advice().stream()
                .filter(advice -> !saving.contains(advice))
                .toList();
        lines.addAll(advice(generation));
        if (withRadius) {
            lines.add(results.outlook().jobs().get(0).summary());
        }
        boolean changes = generation.stream().anyMatch(advice -> advice.change() != null);
        generation.stream()
                .filter(advice -> advice.id().equals("pregeneration-workers"))
                .findFirst()
                .ifPresent(advice -> lines.add("Rates: " + advice.confidence()
                        + (changes || results.outlook().observed() ? "" : " " + advice.check())));
        lines.add("");
        lines.addAll(advice(saving));
        lines.add("");
        lines.addAll(CompressionText.lines(CompressionTable.of(results)));
        lines.add("");
        return lines;
    }

    private static List<String> advice(List<Advice> all) {
        List<String> lines = new ArrayList<>();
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
        return lines;
    }

    /** Those that lead the answer, or the others, each with an empty line after it. */
    private static List<String> troubles(List<Trouble> all, boolean leading) {
        List<String> lines = new ArrayList<>();
        for (Trouble trouble : Trouble.withoutRepeats(all)) {
            if (trouble.leads() == leading) {
                lines.addAll(List.of(trouble.headline(), "    " + trouble.meaning(), "    Next: " + trouble.next()));
                Optional.ofNullable(trouble.command()).ifPresent(command -> lines.add("    " + command));
                lines.add("");
            }
        }
        return lines;
    }
}
