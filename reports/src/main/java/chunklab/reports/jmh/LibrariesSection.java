package chunklab.reports.jmh;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One benchmark of {@code Libraries}: each region library, as a ratio to chunklab's in the same run. */
public final class LibrariesSection {
    public static final String BASELINE = "chunklab";

    private static final String PARAM = "library";
    private static final Map<String, String> WORK = Map.of(
            "Libraries.load", "load a chunk",
            "Libraries.save", "save a chunk, with a flush after every 128",
            "Libraries.saveAndFlush", "save a chunk and flush it");

    private LibrariesSection() {}

    static boolean fits(String benchmark, List<Measurement> members) {
        return WORK.containsKey(benchmark)
                && members.size() > 1
                && members.stream().filter(LibrariesSection::isOurs).count() == 1;
    }

    static Section of(String benchmark, List<Measurement> members) {
        Measurement ours =
                members.stream().filter(LibrariesSection::isOurs).findFirst().orElseThrow();
        return new Section(
                "How long does each library take to " + WORK.get(benchmark) + "?",
                members.stream()
                        .filter(one -> !isOurs(one))
                        .map(one -> Ratio.independent(ours, one).words(nameOf(one), BASELINE) + ".")
                        .collect(Collectors.joining("\n")),
                List.of(Basis.MEASURED),
                List.of(Figure.Bars.of("One chunk", members, LibrariesSection::nameOf)),
                List.of(Section.Table.of(
                        members,
                        one -> List.of(
                                nameOf(one),
                                BenchmarksPage.time(one),
                                isOurs(one) ? "1" : Ratio.independent(one, ours).withRange()),
                        "Library",
                        "Time for one chunk",
                        "Times as long as chunklab")),
                benchmark.endsWith(".load")
                        ? List.of()
                        : List.of("chunklab's flush waits for the disk. A library that is not durable does less."));
    }

    private static boolean isOurs(Measurement one) {
        return BASELINE.equals(one.params().get(PARAM));
    }

    /** Without its package. */
    private static String nameOf(Measurement one) {
        return one.param(PARAM).replaceFirst(".*\\.", "");
    }
}
