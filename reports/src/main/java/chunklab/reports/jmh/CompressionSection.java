package chunklab.reports.jmh;

import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.records.CompressionTable.Row;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CompressionTable} for people. The pages of tune and of JMH, and the terminal, all show this one.
 *
 * @param label gives a compression's name as it is shown
 */
public record CompressionSection(CompressionTable costs, Function<String, String> label) {
    public static final String QUESTION = "What does each compression cost?";

    private static final String UNKNOWN = "-";

    public static CompressionSection of(CompressionTable costs) {
        return new CompressionSection(costs, name -> name);
    }

    public Section section() {
        return new Section(
                QUESTION,
                answer(),
                Stream.of(Basis.MEASURED, costs.rateBasis()).toList(),
                List.of(),
                List.of(table()),
                notes());
    }

    /** A column of which nothing was measured is left out. */
    public Section.Table table() {
        Map<String, Function<Row, Section.Cell>> columns = new LinkedHashMap<>();
        columns.put(
                "Compression",
                row -> new Section.Cell(
                        label.apply(row.compression()) + (row.needsFork() ? " (needs a fork)" : ""), "", null));
        columns.put("World", row -> size(row, Row::worldBytes));
        columns.put("Backup", row -> size(row, Row::backupBytes));
        columns.put("Load a chunk", row -> known(row.loadMicros(), Numbers::time));
        columns.put("Save a chunk", row -> known(row.saveMicros(), Numbers::time));
        columns.put("Share of a core", row -> known(row.coreShare(), Numbers::share));
        columns.values()
                .removeIf(cell -> costs.rows().stream()
                        .allMatch(row -> cell.apply(row).text().equals(UNKNOWN)));
        return new Section.Table(
                List.copyOf(columns.keySet()),
                costs.rows().stream()
                        .map(row -> columns.values().stream()
                                .map(cell -> cell.apply(row))
                                .toList())
                        .toList());
    }

    /** What cannot be read off the table itself. */
    public List<String> key() {
        List<String> lines = new ArrayList<>(List.of((has(Row::backupBytes) ? "The backup is a zstd archive. " : "")
                + (has(Row::coreShare)
                        ? "The share of a core is for saving " + Numbers.number(costs.chunksPerSecond())
                                + " chunks a second ("
                                + costs.rateBasis().name().toLowerCase(Locale.ROOT) + ")."
                        : "For the times too, run Codec.load and Codec.save.")));
        if (costs.chunks() == 0) {
            lines.add("With no chunks of a world to read, these are the sample generator's.");
        }
        costs.row(CompressionTable.LINEAR)
                .ifPresent(row -> lines.add(
                        "linear keeps a region as one zstd stream, so one chunk takes the time of a full region."));
        return lines;
    }

    private boolean has(Function<Row, @Nullable Double> figure) {
        return costs.rows().stream().anyMatch(row -> figure.apply(row) != null);
    }

    private Row baseline() {
        return costs.row("deflate").orElse(costs.rows().get(0));
    }

    private String answer() {
        Row base = baseline();
        String sentences = costs.rows().stream()
                .filter(row -> !row.equals(base)
                        && (!row.needsFork() || row.compression().equals(CompressionTable.LINEAR)))
                .flatMap(row -> sentence(row).stream())
                .collect(Collectors.joining("\n"));
        return sentences.isEmpty() ? "This run has no two compressions whose worlds can be compared." : sentences;
    }

    private Optional<String> sentence(Row row) {
        String backup = against(row, Row::backupBytes)
                .map(times -> " and its backup " + Numbers.larger(times))
                .orElse("");
        String save = against(row, Row::saveMicros)
                .map(times -> " It saves a chunk in "
                        + known(row.saveMicros(), Numbers::time).text() + ", not "
                        + known(baseline().saveMicros(), Numbers::time).text() + ".")
                .orElse("");
        return against(row, Row::worldBytes)
                .map(times -> "Against " + baseline().compression() + ", " + row.compression()
                        + (row.needsFork() ? " (which needs a fork)" : "") + " makes the world "
                        + Numbers.larger(times) + backup + "." + save);
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>(key());
        costs.row(CompressionTable.LINEAR)
                .map(Row::coreShare)
                .ifPresent(share -> notes.add("The times of linear are scaled from the sample to "
                        + Numbers.count(CompressionTable.REGION_CHUNKS)
                        + " chunks. A fork holds open regions in memory, so only the first load costs that much. If it"
                        + " wrote each region just once, its share of a core would be "
                        + Numbers.share(share / CompressionTable.REGION_CHUNKS) + "."));
        notes.add("Sizes are of the region files with no free sectors, estimated from a sample. Times are between NBT"
                + " and a file in the system's cache. Parsing the NBT, and syncing, come on top of every row.");
        return notes;
    }

    private Section.Cell size(Row row, Function<Row, @Nullable Double> bytes) {
        String change = against(row, bytes)
                .filter(times -> !row.equals(baseline()))
                .map(times -> " (" + Numbers.change(times - 1) + ")")
                .orElse("");
        return known(bytes.apply(row), size -> Numbers.bytes(size) + change);
    }

    private Optional<Double> against(Row row, Function<Row, @Nullable Double> figure) {
        return Optional.ofNullable(figure.apply(baseline()))
                .filter(base -> base > 0)
                .flatMap(base -> Optional.ofNullable(figure.apply(row)).map(own -> own / base));
    }

    private static Section.Cell known(@Nullable Double value, DoubleFunction<String> words) {
        return Section.Cell.unbroken(value == null || value <= 0 ? UNKNOWN : words.apply(value));
    }
}
