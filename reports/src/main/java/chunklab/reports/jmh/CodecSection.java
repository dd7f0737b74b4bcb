package chunklab.reports.jmh;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.stats.Series;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Size against time for a benchmark with a {@code codec} parameter, as JMH measured them. */
final class CodecSection {
    private static final String CODEC = "codec";

    private CodecSection() {}

    static boolean fits(List<Measurement> all) {
        return all.stream().allMatch(one -> one.params().containsKey(CODEC));
    }

    static Section of(String benchmark, List<Measurement> all) {
        String work = switch (benchmark) {
            case "Codec.compress" -> "compressing";
            case "Codec.decompress" -> "decompressing";
            case CompressionTable.SAVE -> "saving";
            case CompressionTable.LOAD -> "loading";
            default -> benchmark;
        };
        List<Series> series = Series.along(CODEC, all);
        List<Figure> figures = new ArrayList<>();
        List<List<Object>> rows = new ArrayList<>();
        for (Series one : series) {
            String title = "Time for " + work + (one.label().isEmpty() ? "" : " (" + one.label() + ")");
            List<Figure.Codec> sized = one.members().stream()
                    .filter(CodecSection::hasSize)
                    .map(CodecSection::tradeoff)
                    .toList();
            if (sized.size() > 1) {
                figures.add(new Figure.Tradeoff(title + " against size on disk", sized));
            }
            figures.add(Figure.Bars.of(title, one.members(), CodecSection::name));
            one.members().forEach(codec -> rows.add(row(one, codec)));
        }
        List<String> notes = new ArrayList<>();
        if (!all.stream().allMatch(CodecSection::hasSize)) {
            notes.add("This file lacks sizes. To have them, run again with -prof chunklab.bench.Extras.");
        }
        if (!all.stream().allMatch(CodecSection::isInGame)) {
            notes.add("A server can be set only to a compression that is in the game.");
        }
        notes.add(
                "Brackets hold 95% intervals. Sizes are in whole sectors of 4,096 bytes, as a region file stores chunks.");
        return new Section(
                "What does " + work + " cost with each codec?",
                series.stream().map(one -> conclusion(work, one)).collect(Collectors.joining("\n")),
                List.of(Basis.MEASURED),
                figures,
                List.of(Section.Table.of(
                        rows, row -> row, "Compression", "Time for a chunk", "Times as fast", "Size of a chunk")),
                notes);
    }

    /** A sentence on each of the game's other compressions, and one on the fastest that the game lacks. */
    private static String conclusion(String work, Series series) {
        Measurement base = baseline(series);
        List<Measurement> others =
                series.members().stream().filter(one -> !one.equals(base)).toList();
        if (others.isEmpty()) {
            return series.sentence("only " + name(base) + " was run: " + base.withError()
                    + (hasSize(base) ? " and " + Numbers.bytes(bytes(base)) : "") + " for a chunk");
        }
        Optional<Measurement> fastestOutside =
                others.stream().filter(one -> !isInGame(one)).min(Comparator.comparingDouble(Measurement::micros));
        return Stream.concat(others.stream().filter(CodecSection::isInGame), fastestOutside.stream())
                .map(one -> series.sentence("at " + work + ", "
                        + Ratio.independent(base, one).words(name(one), name(base))
                        + (hasSize(one) && hasSize(base)
                                ? ", and " + one.param(CODEC) + " changes a chunk's size on disk by "
                                        + Numbers.change(bytes(one) / bytes(base) - 1)
                                : "")))
                .collect(Collectors.joining("\n"));
    }

    /** The game's default if it was run, and otherwise the first. */
    private static Measurement baseline(Series series) {
        return series.members().stream()
                .filter(one -> one.param(CODEC).equals("deflate"))
                .findFirst()
                .orElse(series.members().get(0));
    }

    private static List<Object> row(Series series, Measurement one) {
        Measurement base = baseline(series);
        return List.of(
                name(one) + (series.label().isEmpty() ? "" : ", " + series.label()),
                BenchmarksPage.time(one),
                Section.Cell.unbroken(
                        one.equals(base) ? "1" : Ratio.independent(base, one).withRange()),
                Section.Cell.unbroken(hasSize(one) ? Numbers.bytes(bytes(one)) : "–"));
    }

    private static Figure.Codec tradeoff(Measurement one) {
        double low = one.hasInterval() ? one.low() : one.micros();
        double high = one.hasInterval() ? one.high() : one.micros();
        return new Figure.Codec(
                one.param(CODEC), isInGame(one), new Figure.Point(bytes(one) / 1000, one.micros(), low, high));
    }

    /** From the profiler's gauge, or else from the two counters, which JMH has summed over the iterations. */
    private static double bytes(Measurement one) {
        return one.secondary().getOrDefault("sectorBytes", one.secondary("bytesOnDisk") / one.secondary("chunks"));
    }

    private static boolean hasSize(Measurement one) {
        return Double.isFinite(bytes(one)) && bytes(one) > 0;
    }

    private static String name(Measurement one) {
        return one.param(CODEC) + (isInGame(one) ? "" : " (not in the game)");
    }

    private static boolean isInGame(Measurement one) {
        return CompressionTable.isInGame(one.param(CODEC));
    }
}
