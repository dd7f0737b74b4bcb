package chunklab.cli;

import chunklab.reports.jmh.CompressionSection;
import chunklab.reports.page.Section;
import chunklab.reports.records.CompressionTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table of compressions, for a terminal. */
final class CompressionText {
    private CompressionText() {}

    static List<String> lines(CompressionTable costs) {
        CompressionSection section = CompressionSection.of(costs);
        Section.Table table = section.table();
        List<List<String>> rows = Stream.concat(
                        Stream.of(table.columns()),
                        table.rows().stream()
                                .map(row -> row.stream().map(Section.Cell::text).toList()))
                .toList();
        return Stream.concat(rows.stream().map(row -> aligned(row, rows)), section.key().stream())
                .toList();
    }

    private static String aligned(List<String> row, List<List<String>> all) {
        return IntStream.range(0, row.size())
                .mapToObj(column -> {
                    int width = all.stream()
                            .mapToInt(other -> other.get(column).length())
                            .max()
                            .orElseThrow();
                    return row.get(column) + " ".repeat(width - row.get(column).length());
                })
                .collect(Collectors.joining("  "))
                .stripTrailing();
    }
}
