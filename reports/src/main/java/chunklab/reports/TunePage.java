package chunklab.reports;

import java.util.ArrayList;
import java.util.List;

/** The page that {@code tune} writes. */
public final class TunePage {
    private TunePage() {}

    public static Page of(Results results) {
        List<Section> sections = new ArrayList<>(new ScalingSections(results).all());
        sections.addAll(new PipelineSections(results.scaling()).all());
        sections.addAll(new StorageSections(results).all());
        sections.addAll(CrashSections.of(results.crashes()));
        sections.add(everyMeasurement(results.measurements()));
        return new Page(
                "Tuning " + results.world().name(),
                String.join(" ", results.world().found()),
                results.warnings(),
                results.advice(),
                sections,
                results.setup(),
                Page.Download.of("results.json", results));
    }

    private static Section everyMeasurement(List<Measurement> all) {
        return new Section(
                "What was measured, and how steadily?",
                Figures.count(all.size(), "benchmark") + ". Noisy, with an error of more than 25%: "
                        + all.stream().filter(Measurement::noisy).count() + ".",
                List.of(Basis.MEASURED),
                List.of(),
                List.of(BenchmarksPage.table(all)),
                List.of(BenchmarksPage.intervals(all)));
    }
}
