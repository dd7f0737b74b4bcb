package chunklab.reports.tune;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.Scaling;
import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How the simulated pipeline works, and how far to trust it. */
record PipelineSections(Scaling scaling) {
    List<Section> all() {
        return List.of(rings(), timeline(), trust());
    }

    private Section rings() {
        int side = 2 * scaling.rings().size() - 1;
        return new Section(
                "Why does one chunk take so many others?",
                "To finish one chunk, the game holds a square of " + side + " by " + side + ": " + side * side
                        + " chunks, each ring at a status of its own.",
                List.of(),
                List.of(new Figure.Rings("What a finished chunk needs around it", scaling.rings())),
                List.of(),
                List.of(
                        "Neighbours share their rings, which is why pregenerating a square is much cheaper than scattered chunks."));
    }

    private Section timeline() {
        List<Scaling.Span> spans = scaling.timeline();
        double length = spans.stream().mapToDouble(Scaling.Span::end).max().orElse(0)
                - spans.stream().mapToDouble(Scaling.Span::start).min().orElse(0);
        Map<String, Double> covered = spans.stream()
                .filter(span -> !span.waiting())
                .collect(Collectors.groupingBy(
                        Scaling.Span::row, TreeMap::new, Collectors.summingDouble(span -> span.end() - span.start())));
        return new Section(
                "What are the workers doing?",
                covered.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(row -> "In this stretch of pregeneration the busiest row, " + row.getKey() + ", runs "
                                + Numbers.percent(row.getValue() / length) + " of the time.")
                        .orElse("Nothing ran in this stretch."),
                List.of(Basis.SIMULATED),
                List.of(new Figure.Timeline("The " + scaling.scheduler() + " scheduler", 0, spans)),
                List.of(),
                // Older results drew the lanes and their queues, and not the causes of idle time.
                List.of(
                        spans.stream()
                                        .allMatch(span ->
                                                span.waiting() == span.row().startsWith("idle: "))
                                ? Figure.Timeline.NOTE
                                : "Solid bars run steps. An outlined bar means that work is queued for that row."));
    }

    private Section trust() {
        List<Scaling.Check> checks = scaling.checks();
        return new Section(
                "Does the simulation agree with real servers?",
                checks.isEmpty()
                        ? "That was not checked in this run. simulate --check sets it beside every published figure."
                        : checks.stream().filter(Scaling.Check::hit).count() + " of " + checks.size()
                                + " predictions agree with what others have published.",
                List.of(Basis.SIMULATED),
                List.of(),
                checks.isEmpty()
                        ? List.of()
                        : List.of(Section.Table.of(
                                checks,
                                check -> List.of(
                                        check.what(),
                                        check.source(),
                                        Numbers.number(check.measured()),
                                        check.prediction(),
                                        Section.Cell.verdict(check.hit(), check.hit() ? "hit" : "missed"),
                                        check.hit() ? "" : check.causeOfMiss()),
                                "What",
                                "Measured by",
                                "Measured",
                                "Predicted",
                                "Verdict",
                                "Likely cause of the miss")),
                checks.isEmpty()
                        ? List.of()
                        : List.of(
                                "These use the built-in profile. Several are single runs. simulate --check has more."));
    }
}
