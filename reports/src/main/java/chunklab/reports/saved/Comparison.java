package chunklab.reports.saved;

import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Results;
import chunklab.reports.records.Trouble;
import chunklab.reports.stats.Measurement;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What differs between two runs. The result comes first, and then how far the two can be compared. */
public final class Comparison {
    private static final String QUESTION = "What has changed since the baseline?";

    private final SavedRun before;
    private final SavedRun after;
    private final Page own;
    private final TimeChanges times;
    private final Conditions conditions;

    public Comparison(SavedRun before, SavedRun after) throws IOException {
        // Drawing the baseline's own page is what finds a part that is missing from it.
        before.page();
        this.before = before;
        this.after = after;
        this.own = after.page();
        this.times = TimeChanges.between(before.measurements(), after.measurements());
        this.conditions = Conditions.of(
                before,
                after,
                times.all().stream().map(change -> change.now().benchmark()).collect(Collectors.toSet()));
    }

    public TimeChanges times() {
        return times;
    }

    /** Of what was not alike, and then those of the runs themselves. */
    public List<String> warnings() {
        return Stream.concat(conditions.warnings().stream(), warningsOfTheRuns())
                .toList();
    }

    /** The later run's recent trouble that loses data, which no gain makes up for. */
    public List<Trouble> troubles() {
        return own.front().troubles().stream().filter(Trouble::leads).toList();
    }

    /** The sections that are about both runs. */
    public List<Section> sections() {
        List<String> server = onTheServer();
        List<Section> sections = new ArrayList<>(List.of(
                server.isEmpty()
                        ? times.section(QUESTION, caution())
                        : new Section(
                                QUESTION,
                                String.join("\n", server) + caution(),
                                List.of(Basis.OBSERVED),
                                List.of(),
                                List.of(),
                                List.of())));
        after.tuning()
                .map(now ->
                        new AdviceChanges(before.tuning().map(Results::advice).orElse(List.of()), now.advice()))
                .ifPresent(advice -> sections.add(advice.section()));
        if (!server.isEmpty()) {
            // No setting of the server moves these, so they must not stand beside its gain.
            sections.add(times.section("Is the machine itself as fast as before?", ""));
        }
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
                Stream.concat(
                                sections().stream(),
                                own.sections().stream()
                                        .map(section -> after.tuning().isPresent() ? section.foldedAway() : section))
                        .toList(),
                own.setup(),
                own.download(),
                new Page.Front(troubles(), ""));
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

    private String caution() {
        return conditions.warnings().isEmpty()
                ? ""
                : "\nThe two runs also differ in other ways, which are given below.";
    }

    /** Whether it helped, and which of the advised settings were changed. Empty unless both runs are of a server. */
    private List<String> onTheServer() {
        Optional<String> gain = newestPregeneration(after)
                .flatMap(now -> runBefore(now)
                        .map(old -> "The server's newest pregeneration went from " + words(old) + " to " + words(now)
                                + " (" + Numbers.change(now.rate() / old.rate() - 1) + ", from one run of each)."));
        List<String> lines = new ArrayList<>(gain.stream().toList());
        conditions.followed().ifPresent(followed -> {
            lines.add(followed);
            if (gain.isEmpty()) {
                lines.add(
                        "Whether that helped is not known: it takes a run of Chunky before the change, and one after.");
            }
        });
        if (lines.isEmpty() && before.tuning().isPresent() && after.tuning().isPresent()) {
            lines.add(
                    "As far as the two files say, no advised setting has changed, and there is no new pregeneration.");
        }
        return lines;
    }

    /** Its log may have been renamed since, and a pool that the log does not give is taken to be the present one. */
    private static boolean isSameRun(ObservedRun old, ObservedRun now) {
        return (now.wasGiven() || old.wasGiven())
                ? now.equals(old)
                : now.rate() == old.rate() || (now.seconds() > 0 && now.seconds() == old.seconds());
    }

    private static Optional<ObservedRun> newestPregeneration(SavedRun run) {
        return pregenerations(run).reduce((older, newer) -> newer);
    }

    /** A server with no run is told to make one before the change. Only the later file has that one, with the old pool. */
    private Optional<ObservedRun> runBefore(ObservedRun now) {
        Optional<ObservedRun> inBaseline = newestPregeneration(before);
        if (inBaseline.isPresent()) {
            return inBaseline.filter(old -> !isSameRun(old, now));
        }
        return before.tuning()
                .map(results -> results.server().workers())
                .filter(pool -> pool != now.pool())
                .flatMap(pool ->
                        pregenerations(after).filter(run -> run.pool() == pool).reduce((older, newer) -> newer));
    }

    private static Stream<ObservedRun> pregenerations(SavedRun run) {
        return run.tuning().stream()
                .flatMap(results -> results.observed().stream())
                .filter(ObservedRun::counts);
    }

    private static String words(ObservedRun run) {
        return Numbers.number(run.rate()) + " chunks a second with " + Numbers.count(run.pool(), "worker");
    }
}
