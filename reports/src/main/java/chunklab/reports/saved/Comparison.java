package chunklab.reports.saved;

import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Results;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What differs between two runs. The result comes first, and then how far the two can be compared. */
public final class Comparison {
    private final SavedRun before;
    private final SavedRun after;
    private final Page own;
    private final List<TimeChange> changes;
    private final Conditions conditions;

    public Comparison(SavedRun before, SavedRun after) throws IOException {
        // Drawing the baseline's own page is what finds a part that is missing from it.
        before.page();
        this.before = before;
        this.after = after;
        this.own = after.page();
        this.changes = TimeChange.between(before.measurements(), after.measurements());
        this.conditions = Conditions.of(
                before,
                after,
                changes.stream().map(change -> change.now().benchmark()).collect(Collectors.toSet()));
    }

    public List<TimeChange> changes() {
        return changes;
    }

    /** Of what was not alike, and then those of the runs themselves. */
    public List<String> warnings() {
        return Stream.concat(conditions.warnings().stream(), warningsOfTheRuns())
                .toList();
    }

    /** The sections that are about both runs. */
    public List<Section> sections() {
        List<Section> sections = new ArrayList<>(List.of(result()));
        after.tuning()
                .map(now ->
                        new AdviceChanges(before.tuning().map(Results::advice).orElse(List.of()), now.advice()))
                .ifPresent(advice -> sections.add(advice.section()));
        sections.add(
                conditions.section(Stream.concat(warnings().stream(), builds()).toList()));
        return sections;
    }

    /** Those sections, and then the later run's own. The warnings are among them, so that none stands above the result. */
    public Page page() {
        return new Page(
                own.title() + ", against a baseline",
                after.source() + " is compared with " + before.source() + ".",
                List.of(),
                List.of(),
                Stream.concat(sections().stream(), own.sections().stream()).toList(),
                own.setup(),
                own.download());
    }

    private Stream<String> warningsOfTheRuns() {
        return Stream.concat(
                Measurement.warnings(before.measurements()).stream()
                        .filter(warning -> before.tuning().isEmpty())
                        .map(warning -> "In the baseline: " + warning),
                own.warnings().stream());
    }

    /** Another build is no cause for a warning, since it is often the very thing that is being compared. */
    private Stream<String> builds() {
        return Stream.of(before, after)
                .filter(run -> run.setup().containsKey("chunklab"))
                .map(run ->
                        run.source() + " was made by chunklab " + run.setup().get("chunklab") + ".");
    }

    private Section result() {
        List<String> lines = new ArrayList<>(onTheServer());
        List<Basis> basis = lines.isEmpty() ? List.of(Basis.MEASURED) : List.of(Basis.OBSERVED, Basis.MEASURED);
        lines.add(tally());
        changes.stream()
                .filter(TimeChange::detectable)
                .findFirst()
                .ifPresent(most -> lines.add(most.now().name() + " changed most: " + most.words() + "."));
        if (!conditions.warnings().isEmpty()) {
            lines.add("The two runs are not alike in other ways too, which are given below.");
        }
        return new Section(
                "What has changed since the baseline?",
                String.join("\n", lines),
                basis,
                List.of(),
                changes.isEmpty()
                        ? List.of()
                        : List.of(Section.Table.of(
                                changes, Comparison::row, "Benchmark", "Change in time", "Baseline", "Now")),
                List.of("Brackets hold the 95% interval on a change. It counts only if that leaves out 0."));
    }

    private String tally() {
        if (changes.isEmpty()) {
            return "The two runs have no benchmark in common.";
        }
        long faster = count(Ratio::detectablyLess);
        long slower = count(Ratio::detectablyMore);
        long unknown = count(ratio -> !ratio.hasInterval());
        long unpaired = before.measurements().size()
                - changes.stream().map(TimeChange::old).distinct().count()
                + after.measurements().size()
                - changes.size();
        return "Of " + Numbers.count(changes.size(), "benchmark") + " in both runs: " + faster + " faster, " + slower
                + " slower, and " + (changes.size() - faster - slower - unknown) + " with no detectable difference"
                + (unknown == 0 ? "." : "; " + unknown + " with too few timings to tell.")
                + (unpaired == 0 ? "" : " Only in one run: " + unpaired + ".");
    }

    private long count(Predicate<Ratio> kind) {
        return changes.stream().map(TimeChange::ratio).filter(kind).count();
    }

    /** Whether it helped, and which of the advised settings were changed. */
    private List<String> onTheServer() {
        Optional<String> gain = newestPregeneration(before)
                .flatMap(old -> newestPregeneration(after)
                        .filter(now -> now.pool() != old.pool() || now.rate() != old.rate())
                        .map(now -> "The server's newest pregeneration went from " + words(old) + " to " + words(now)
                                + " (" + Numbers.change(now.rate() / old.rate() - 1) + ", from one run of each)."));
        List<String> lines = new ArrayList<>(gain.stream().toList());
        conditions.followed().ifPresent(followed -> {
            lines.add(followed);
            if (gain.isEmpty()) {
                lines.add(
                        "Whether that helped is not known: it takes a run of Chunky before the change, and one after.");
            }
        });
        return lines;
    }

    private static Optional<ObservedRun> newestPregeneration(SavedRun run) {
        return run.tuning().stream()
                .flatMap(results -> results.observed().stream())
                .filter(one -> one.verdict() == ObservedRun.Verdict.USED)
                .reduce((older, newer) -> newer);
    }

    private static String words(ObservedRun run) {
        return Numbers.number(run.rate()) + " chunks a second with " + Numbers.count(run.pool(), "worker");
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
