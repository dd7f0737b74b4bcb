package chunklab.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The page that {@code tune} writes. */
public final class TunePage {
    private TunePage() {}

    public static Page of(Results results) {
        List<Section> sections = new ArrayList<>(new ScalingSections(results).all());
        sections.addAll(new StorageSections(results).all());
        sections.addAll(CrashSections.of(results.crashes()));
        sections.add(everyMeasurement(results.measurements()));
        return new Page(
                "Tuning " + results.world().name(),
                String.join(" ", results.world().found()),
                results.warnings(),
                results.advice(),
                sections,
                results.setup());
    }

    private static Section everyMeasurement(List<Measurement> all) {
        long noisy =
                all.stream().filter(one -> one.high() > 1.25 * one.micros()).count();
        return new Section(
                "What was measured, and how steadily?",
                Figures.count(all.size(), "benchmark") + ", of which " + noisy + " have an error of more than 25%.",
                List.of(Basis.MEASURED),
                List.of(),
                List.of(Section.Table.of(
                        all,
                        one -> List.of(
                                new Section.Cell(one.benchmark(), "", one.flameGraph()),
                                one.params().entrySet().stream()
                                        .map(param -> param.getKey() + " " + param.getValue())
                                        .collect(Collectors.joining(", ")),
                                new Section.Cell(one.withError(), "nowrap", null)),
                        "Benchmark",
                        "Parameters",
                        "Time for one operation")),
                List.of(
                        "Errors are 95% confidence intervals over all measured iterations. A benchmark with a flame graph"
                                + " links to it. The raw data is in results.json and jmh.json, beside this page."));
    }
}
