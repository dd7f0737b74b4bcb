package chunklab.reports.jmh;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Series;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page for plain JMH JSON: a section for each benchmark, chosen by its parameters. */
public final class BenchmarksPage {
    private BenchmarksPage() {}

    /** {@code raw} is for the page to offer. */
    public static Page of(
            String source, List<Measurement> all, List<String> warnings, Map<String, String> setup, Object raw) {
        List<Section> sections = new ArrayList<>();
        Optional<CompressionTable> costs = CompressionTable.ofCounters(all);
        costs.ifPresent(table -> sections.add(CompressionSection.of(table).section()));
        all.stream()
                .filter(one -> costs.isEmpty() || !isOfARegion(one))
                .collect(Collectors.groupingBy(
                        one -> one.benchmark() + (isOfARegion(one) ? " of all the chunks as one stream" : ""),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((benchmark, members) -> sections.add(section(benchmark, members)));
        return new Page(
                "Benchmarks",
                Numbers.count(all.size(), "result") + " from " + source + ". " + intervals(all),
                Stream.concat(warnings.stream(), Measurement.warnings(all).stream())
                        .toList(),
                List.of(),
                sections,
                setup,
                Page.Download.of("jmh.json", raw));
    }

    public static String intervals(List<Measurement> all) {
        return all.stream().allMatch(one -> one.forks().size() > 1)
                ? "Errors are 95% confidence intervals over the means of separate JVMs, which bar charts show as dots."
                : "Errors are 95% confidence intervals. Where one JVM made all iterations, they leave out how JVMs differ.";
    }

    /** Only the table of compressions can set such an operation beside one of a single chunk. */
    private static boolean isOfARegion(Measurement one) {
        return one.benchmark().startsWith("Codec.") && one.param("codec").equals(CompressionTable.LINEAR);
    }

    private static Section section(String benchmark, List<Measurement> members) {
        if (WorkerSection.fits(members)) {
            return WorkerSection.of(benchmark, members);
        } else if (LibrariesSection.fits(benchmark, members)) {
            return LibrariesSection.of(benchmark, members);
        }
        return CodecSection.fits(members) && !isOfARegion(members.get(0))
                ? CodecSection.of(benchmark, members)
                : times(benchmark, members);
    }

    private static Section times(String benchmark, List<Measurement> members) {
        Function<Measurement, String> label = one -> one.params().isEmpty() ? benchmark : one.describeParams();
        List<Figure> figures = new ArrayList<>(List.of(Figure.Bars.of("One operation", members, label)));
        if (members.stream().anyMatch(Measurement::hasPercentiles)) {
            figures.add(Figure.Percentiles.of("Latency", members, label));
        }
        return new Section(
                "How long does " + benchmark + " take?",
                members.size() == 1 ? members.get(0).withError() + "." : fastest(members),
                List.of(Basis.MEASURED),
                figures,
                List.of(table(members)),
                List.of());
    }

    private static String fastest(List<Measurement> members) {
        return Winners.contenders(members)
                .map(param -> Winners.races(param, members).stream()
                        .map(series -> Winners.sentence(param, series))
                        .collect(Collectors.joining("\n")))
                .filter(sentences -> !sentences.isEmpty())
                .orElseGet(() -> new Series("", members)
                        .sentence(Winners.Race.of(members).words(Measurement::describeParams)));
    }

    public static Section.Table table(List<Measurement> all) {
        return Section.Table.of(
                all,
                one -> List.of(
                        one.benchmark(),
                        one.describeParams(),
                        time(one),
                        new Section.Cell(one.flameGraph() == null ? "" : "flame graph", "nowrap", one.flameGraph())),
                "Benchmark",
                "Parameters",
                "Time for one operation",
                "");
    }

    static Section.Cell time(Measurement one) {
        return Section.Cell.unbroken(one.withError()
                + (one.noisy() ? " (noisy)" : "")
                + (one.stalls() > 0 ? ", without " + Numbers.count(one.stalls(), "stall") : ""));
    }
}
