package chunklab.reports.tune;

import chunklab.reports.crash.CrashSections;
import chunklab.reports.jmh.BenchmarksPage;
import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.Results;
import chunklab.reports.records.Trouble;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The page that {@code tune} writes. */
public final class TunePage {
    private TunePage() {}

    public static Page of(Results results) {
        List<Section> sections = new ArrayList<>(new ScalingSections(results).all());
        ServerSections server = new ServerSections(results);
        List<Section> storage = new StorageSections(results).all();
        sections.addAll(List.of(storage.get(0), server.runs()));
        Stream.of(
                        List.of(server.facts()),
                        storage.subList(1, storage.size()),
                        CrashSections.of(results.crashes()),
                        new PipelineSections(results.scaling()).all(),
                        List.of(everyMeasurement(results.measurements(), results.ratios())))
                .flatMap(List::stream)
                .forEach(detail -> sections.add(detail.foldedAway()));

        return new Page(
                "Tuning " + results.world().name(),
                String.join(" ", results.world().found()),
                results.allWarnings(),
                results.advice(),
                sections,
                results.setup(),
                Page.Download.of("results.json", results),
                new Page.Front(
                        Trouble.withoutRepeats(results.troubles()),
                        results.outlook().jobs().get(0).summary()));
    }

    private static Section everyMeasurement(List<Measurement> all, List<Ratio> ratios) {
        Section.Table deciding = Section.Table.of(
                ratios,
                ratio -> List.of(
                        ratio.of(),
                        ratio.to(),
                        Numbers.number(ratio.value()),
                        Section.Cell.unbroken(Numbers.range(ratio.low(), ratio.high())),
                        Section.Cell.verdict(ratio.error() <= Ratio.TARGET_ERROR, Numbers.percent(ratio.error()))),
                "The time of",
                "Over that of",
                "Ratio",
                "95% interval",
                "Error");
        return new Section(
                "What was measured, and how steadily?",
                Numbers.count(all.size(), "benchmark")
                        + (ratios.isEmpty()
                                ? "."
                                : ". Of the " + ratios.size() + " ratios that the advice depends on, "
                                        + ratios.stream()
                                                .filter(ratio -> ratio.error() <= Ratio.TARGET_ERROR)
                                                .count()
                                        + " are known to within " + Numbers.percent(Ratio.TARGET_ERROR) + "."),
                List.of(Basis.MEASURED),
                List.of(),
                ratios.isEmpty() ? List.of(BenchmarksPage.table(all)) : List.of(deciding, BenchmarksPage.table(all)),
                List.of(BenchmarksPage.intervals(all)
                        + (ratios.isEmpty()
                                ? ""
                                : " The two sides of a ratio took turns, so it is surer than either time.")));
    }
}
