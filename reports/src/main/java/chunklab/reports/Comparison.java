package chunklab.reports;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What differs between two runs. */
record Comparison(SavedRun before, SavedRun after) {
    private static final List<String> MACHINE = List.of("Java", "System", "Processors", "File system");

    private record Pair(Measurement old, Measurement now) {
        boolean faster() {
            return Ratio.independent(now, old).detectablyLess();
        }

        boolean slower() {
            return Ratio.independent(now, old).detectablyMore();
        }
    }

    Page addTo(Page page) {
        List<String> warnings = new ArrayList<>();
        List<String> differing = differing(MACHINE.stream());
        if (!differing.isEmpty()) {
            warnings.add("The machines differ in " + String.join(", ", differing)
                    + ", so a change may be the machine's and not the code's.");
        }
        Function<SavedRun, Optional<Object>> chunks =
                run -> run.tuning().map(results -> results.world().meanNbtBytes());
        if (before.tuning().isPresent()
                && after.tuning().isPresent()
                && !chunks.apply(before).equals(chunks.apply(after))) {
            warnings.add("The two runs timed different chunks, so a change may be the data's.");
        }
        if (!differing(Stream.of("Run")).isEmpty()) {
            warnings.add("One run is quick and the other full, and they warm up differently.");
        }
        warnings.addAll(page.warnings());
        List<Section> sections = new ArrayList<>(List.of(changes(), machines(differing)));
        sections.addAll(page.sections());
        return new Page(
                page.title(),
                "Compared with " + before.file().getFileName() + ". " + page.lede(),
                warnings,
                page.advice(),
                sections,
                page.setup(),
                page.download());
    }

    private Section changes() {
        List<Pair> pairs = after.measurements().stream()
                .flatMap(now -> before.measurements().stream()
                        .filter(old -> old.benchmark().equals(now.benchmark())
                                && old.params().equals(now.params()))
                        .limit(1)
                        .map(old -> new Pair(old, now)))
                .sorted(Comparator.comparing(pair -> !pair.faster() && !pair.slower()))
                .toList();
        long faster = pairs.stream().filter(Pair::faster).count();
        long slower = pairs.stream().filter(Pair::slower).count();
        int unpaired = before.measurements().size() + after.measurements().size() - 2 * pairs.size();
        return new Section(
                "What has changed since the baseline?",
                pairs.isEmpty()
                        ? "The two runs have no benchmark in common."
                        : "Of " + Figures.count(pairs.size(), "benchmark") + " in both runs: " + faster + " faster, "
                                + slower + " slower, and " + (pairs.size() - faster - slower)
                                + " with no detectable difference.",
                List.of(Basis.MEASURED),
                List.of(),
                Stream.of(
                                Section.Table.of(
                                        pairs, Comparison::row, "Benchmark", "Baseline", "Now", "Change in time"),
                                advice())
                        .filter(table -> !table.rows().isEmpty())
                        .toList(),
                List.of("A change counts only if the 95% interval on the ratio of the two times leaves out 1."
                        + (unpaired == 0 ? "" : " Only in one run: " + Figures.count(unpaired, "benchmark") + ".")));
    }

    private static List<Object> row(Pair pair) {
        return List.of(
                pair.now.name(),
                Section.Cell.unbroken(pair.old.withError()),
                Section.Cell.unbroken(pair.now.withError()),
                pair.faster() || pair.slower()
                        ? Section.Cell.verdict(
                                pair.faster(),
                                Figures.change(pair.now.micros() / pair.old.micros() - 1)
                                        + (pair.faster() ? ", faster" : ", slower"))
                        : "no detectable difference");
    }

    private Section.Table advice() {
        Function<SavedRun, Map<String, String>> lines = run -> run.tuning().stream()
                .flatMap(results -> results.advice().stream())
                .collect(Collectors.toMap(
                        Advice::topic,
                        one -> one.change() == null ? "no change" : one.change().line(),
                        (a, b) -> a,
                        LinkedHashMap::new));
        Map<String, String> old = lines.apply(before);
        Map<String, String> now = lines.apply(after);
        return Section.Table.of(
                now.keySet().stream()
                        .filter(topic -> old.containsKey(topic) && !Objects.equals(old.get(topic), now.get(topic)))
                        .toList(),
                topic -> List.of(topic, old.getOrDefault(topic, ""), now.getOrDefault(topic, "")),
                "Advice that differs",
                "Baseline",
                "Now");
    }

    private Section machines(List<String> differing) {
        List<String> unknown = MACHINE.stream()
                .filter(fact ->
                        !before.setup().containsKey(fact) || !after.setup().containsKey(fact))
                .toList();
        return new Section(
                "Is it the same machine?",
                !differing.isEmpty()
                        ? "No: the runs differ in " + String.join(", ", differing) + "."
                        : unknown.isEmpty()
                                ? "As far as the two files say, yes."
                                : "It cannot be told: " + String.join(", ", unknown) + " not recorded in both.",
                List.of(),
                List.of(),
                List.of(Section.Table.of(
                        List.copyOf(after.setup().keySet()),
                        fact -> List.of(
                                fact,
                                before.setup().getOrDefault(fact, "–"),
                                after.setup().getOrDefault(fact, "–")),
                        "",
                        "Baseline",
                        "Now")),
                List.of());
    }

    private List<String> differing(Stream<String> facts) {
        return facts.filter(fact -> before.setup().containsKey(fact)
                        && after.setup().containsKey(fact)
                        && !Objects.equals(
                                before.setup().get(fact), after.setup().get(fact)))
                .toList();
    }
}
