package chunklab.reports.saved;

import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.Advice;
import chunklab.reports.records.Basis;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Results;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differs between two runs. */
public record Comparison(SavedRun before, SavedRun after) {
    /**
     * One benchmark of both runs, for programs.
     *
     * @param ratio the time now over the baseline's; null if the baseline's is zero
     * @param low with {@code high}, the 95% interval on it; null if there were too few timings
     */
    public record Change(
            String benchmark,
            Map<String, String> params,
            double baselineMicros,
            double micros,
            @Nullable Double ratio,
            @Nullable Double low,
            @Nullable Double high,
            boolean detectable) {}

    private record Pair(Measurement old, Measurement now, Ratio ratio) {
        boolean detectable() {
            return ratio.detectablyLess() || ratio.detectablyMore();
        }

        String verdict() {
            return Numbers.change(ratio.value() - 1) + (ratio.detectablyLess() ? ", faster" : ", slower");
        }
    }

    public List<Change> changes() {
        return pairs().stream()
                .map(pair -> new Change(
                        pair.now.benchmark(),
                        pair.now.params(),
                        pair.old.micros(),
                        pair.now.micros(),
                        Double.isFinite(pair.ratio.value()) ? pair.ratio.value() : null,
                        Double.isFinite(pair.ratio.high()) ? pair.ratio.low() : null,
                        Double.isFinite(pair.ratio.high()) ? pair.ratio.high() : null,
                        pair.detectable()))
                .toList();
    }

    /** Warnings of what was not alike, then the result, and then the sections of the later run's own page. */
    Page addTo(Page page) {
        List<Pair> pairs = pairs();
        Conditions conditions = Conditions.of(
                before, after, pairs.stream().map(pair -> pair.now.benchmark()).collect(Collectors.toSet()));
        List<String> warnings = new ArrayList<>(conditions.warnings());
        Measurement.noiseWarning(before.measurements())
                .filter(noise -> before.tuning().isEmpty())
                .ifPresent(noise -> warnings.add("In the baseline: " + noise));
        warnings.addAll(page.warnings());
        List<Section> sections = new ArrayList<>(List.of(result(pairs), conditions.section(builds())));
        after.tuning().map(this::advice).ifPresent(sections::add);
        sections.addAll(page.sections());
        return new Page(
                page.title() + ", against a baseline",
                after.file() + " is compared with " + before.file() + ".",
                warnings,
                List.of(),
                sections,
                page.setup(),
                page.download());
    }

    /** The detectable changes come first, and of those the largest. */
    private List<Pair> pairs() {
        return after.measurements().stream()
                .flatMap(now -> before.measurements().stream()
                        .filter(old -> old.benchmark().equals(now.benchmark())
                                && old.params().equals(now.params()))
                        .limit(1)
                        .map(old -> new Pair(old, now, Ratio.independent(now, old))))
                .sorted(Comparator.comparingDouble(
                        pair -> pair.detectable() ? -Math.abs(Math.log(pair.ratio.value())) : 0))
                .toList();
    }

    private Section result(List<Pair> pairs) {
        List<String> lines = new ArrayList<>();
        onTheServer().ifPresent(lines::add);
        List<Basis> basis = lines.isEmpty() ? List.of(Basis.MEASURED) : List.of(Basis.OBSERVED, Basis.MEASURED);
        long faster = pairs.stream().filter(pair -> pair.ratio.detectablyLess()).count();
        long slower = pairs.stream().filter(pair -> pair.ratio.detectablyMore()).count();
        lines.add(
                pairs.isEmpty()
                        ? "The two runs have no benchmark in common."
                        : "Of " + Numbers.count(pairs.size(), "benchmark") + " in both runs: " + faster + " faster, "
                                + slower + " slower, and " + (pairs.size() - faster - slower)
                                + " with no detectable difference.");
        pairs.stream()
                .filter(Pair::detectable)
                .findFirst()
                .ifPresent(
                        pair -> lines.add("The time of " + pair.now.name() + " changed most: " + pair.verdict() + "."));
        int unpaired = before.measurements().size() + after.measurements().size() - 2 * pairs.size();
        return new Section(
                "What has changed since the baseline?",
                String.join("\n", lines),
                basis,
                List.of(),
                pairs.isEmpty()
                        ? List.of()
                        : List.of(Section.Table.of(
                                pairs, Comparison::row, "Benchmark", "Change in time", "Baseline", "Now")),
                List.of("A change counts only if the 95% interval on the ratio of the two times leaves out 1."
                        + (unpaired <= 0 ? "" : " Only in one run: " + Numbers.count(unpaired, "benchmark") + ".")));
    }

    /** Another build is no cause for a warning, since it is often the very thing that is being compared. */
    private List<String> builds() {
        return Stream.of(before, after)
                .filter(run -> run.setup().containsKey("chunklab"))
                .map(run -> run.file() + " was made by chunklab " + run.setup().get("chunklab") + ".")
                .toList();
    }

    /** Whether it helped, if the server has pregenerated since the baseline. */
    private Optional<String> onTheServer() {
        return newestPregeneration(before)
                .flatMap(old -> newestPregeneration(after)
                        .filter(now -> now.pool() != old.pool() || now.rate() != old.rate())
                        .map(now -> "The server's newest pregeneration went from " + words(old) + " to " + words(now)
                                + " (" + Numbers.change(now.rate() / old.rate() - 1) + ", from one run of each)."));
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

    private static List<Object> row(Pair pair) {
        return List.of(
                pair.now.name(),
                pair.detectable()
                        ? Section.Cell.verdict(pair.ratio.detectablyLess(), pair.verdict())
                        : "no detectable difference",
                Section.Cell.unbroken(pair.old.withError()),
                Section.Cell.unbroken(pair.now.withError()));
    }

    private Section advice(Results now) {
        List<Advice> old = before.tuning().map(Results::advice).orElse(List.of());
        List<String> topics = Stream.concat(now.advice().stream(), old.stream())
                .map(Advice::topic)
                .distinct()
                .toList();
        List<String> differing = topics.stream()
                .filter(topic -> !lines(old, topic).equals(lines(now.advice(), topic)))
                .toList();
        return new Section(
                "Has the advice changed?",
                old.isEmpty()
                        ? "The baseline has no advice."
                        : differing.isEmpty() ? "No." : "Yes, on: " + String.join("; ", differing) + ".",
                List.of(),
                List.of(),
                List.of(Section.Table.of(
                        topics,
                        topic -> List.of(topic, lines(old, topic), lines(now.advice(), topic)),
                        "",
                        "Baseline",
                        "Now")),
                List.of("Without --baseline, report gives the reasons, and where each line goes."));
    }

    private static String lines(List<Advice> advice, String topic) {
        List<String> lines = advice.stream()
                .filter(one -> one.topic().equals(topic))
                .flatMap(one -> Stream.ofNullable(one.change()))
                .map(Advice.Change::line)
                .toList();
        return lines.isEmpty() ? "nothing to change" : String.join("; ", lines);
    }
}
