package chunklab.reports;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page that {@code inspect} writes. */
public record InspectPage(Survey survey, List<Figure> worldMaps, List<Figure> sectorMaps) {
    private static final int MOST_ROWS = 100;
    private static final int MOST_WARNINGS = 3;

    public Page named(String name) {
        return new Page(
                "Inspecting " + name,
                survey.summary() + " " + survey.space().summary(),
                survey.notes().size() <= MOST_WARNINGS
                        ? survey.notes()
                        : Stream.concat(
                                        survey.notes().stream().limit(MOST_WARNINGS),
                                        Stream.of("inspect prints "
                                                + (survey.notes().size() - MOST_WARNINGS) + " more."))
                                .toList(),
                List.of(),
                List.of(damage(), map(), space(), kinds(), largest()),
                Machine.describe(),
                Page.Download.of("survey.json", survey));
    }

    private Section damage() {
        List<Survey.Damage> damaged = survey.damaged();
        return section(
                "Is anything damaged?",
                damaged.isEmpty()
                        ? "No. Every entry reads back whole, from its own slot and sectors."
                        : "Yes: " + Figures.count(damaged.size(), "chunk") + " in "
                                + Figures.count(
                                        damaged.stream()
                                                .map(Survey.Damage::file)
                                                .distinct()
                                                .count(),
                                        "file") + ". optimize leaves such a file untouched.",
                List.of(),
                List.of(Section.Table.of(
                        first(damaged),
                        one -> List.of(one.file(), at(one.x(), one.z()), one.problem()),
                        "File",
                        "Chunk",
                        "Cause")),
                damaged.size() > MOST_ROWS
                        ? List.of("These are the first " + MOST_ROWS + ". inspect --json lists them all.")
                        : List.of());
    }

    private Section map() {
        return section(
                "Where are the chunks?",
                survey.stores().stream()
                        .max(Comparator.comparingLong(Survey.Store::bytes))
                        .map(store -> "The largest store is " + store.store() + " of " + store.dimension() + ", with "
                                + Figures.count(store.chunks(), "chunk") + " in "
                                + Figures.bytes((double) store.bytes()) + ".")
                        .orElse("There are none yet."),
                worldMaps,
                List.of(Section.Table.of(
                        first(survey.stores()),
                        store -> List.of(
                                store.dimension(),
                                store.store(),
                                Figures.count(store.files()),
                                Figures.count(store.chunks()),
                                Figures.bytes((double) store.bytes())),
                        "Dimension",
                        "Store",
                        "Files",
                        "Chunks",
                        "Size")),
                worldMaps.isEmpty()
                        ? List.of()
                        : List.of(
                                "North is up. A wide stretch with no terrain is drawn narrow. Point at a square for its figures."));
    }

    private Section space() {
        Survey.Space space = survey.space();
        Map<String, Long> parts = new LinkedHashMap<>();
        parts.put("Chunk data", space.dataBytes());
        parts.put("Headers", space.headerBytes());
        parts.put("Rounding up to sectors", space.roundingBytes());
        parts.put("Free sectors", space.freeBytes());
        parts.put("Unreadable or free, in damaged files", space.damagedBytes());
        return section(
                "Where does the space go?",
                space.summary() + (space.freeBytes() > 0 ? " optimize --recreate gives the free sectors back." : ""),
                sectorMaps,
                List.of(shares("Use", "Size", parts, bytes -> Figures.bytes((double) bytes))),
                sectorMaps.isEmpty()
                        ? List.of()
                        : List.of("The worst files: those with damage first, then those with the most free sectors."));
    }

    private Section kinds() {
        return section(
                "What kinds of chunk are there?",
                survey.chunks() == 0
                        ? "None that can be read."
                        : "The commonest: "
                                + Stream.of(
                                                commonest("status", survey.byStatus()),
                                                commonest("DataVersion", survey.byVersion()),
                                                commonest("compression", survey.byCompression()))
                                        .flatMap(Optional::stream)
                                        .collect(Collectors.joining(", "))
                                + ".",
                List.of(),
                List.of(
                        shares("Status of terrain", "Chunks", survey.byStatus(), Figures::count),
                        shares("DataVersion", "Chunks", survey.byVersion(), Figures::count),
                        shares("Compression", "Chunks", survey.byCompression(), Figures::count)),
                List.of());
    }

    private Section largest() {
        return section(
                "Which chunks are largest?",
                survey.largest().stream()
                        .findFirst()
                        .map(one -> "Chunk " + at(one.x(), one.z()).text() + " of " + one.file() + ", with "
                                + Figures.bytes(one.storedBytes()) + " stored.")
                        .orElse("There are none."),
                List.of(),
                List.of(Section.Table.of(
                        survey.largest(),
                        one -> List.of(
                                one.file(),
                                at(one.x(), one.z()),
                                at(16L * one.x(), 16L * one.z()),
                                Figures.bytes(one.storedBytes()),
                                Figures.bytes(one.nbtBytes())),
                        "File",
                        "Chunk",
                        "At block",
                        "Stored",
                        "Uncompressed")),
                List.of());
    }

    private static Optional<String> commonest(String what, Map<String, Long> counts) {
        return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(top -> what + " " + top.getKey());
    }

    private static Section.Table shares(
            String what, String measure, Map<String, Long> parts, LongFunction<String> words) {
        double total = (double) parts.values().stream().mapToLong(part -> part).sum();
        return Section.Table.of(
                first(parts.entrySet().stream()
                        .filter(part -> part.getValue() > 0)
                        .toList()),
                part -> List.of(
                        new Section.Cell(part.getKey(), "half", null),
                        words.apply(part.getValue()),
                        Figures.percent(part.getValue() / total)),
                what,
                measure,
                "Share");
    }

    private static Section section(
            String question, String answer, List<Figure> figures, List<Section.Table> tables, List<String> notes) {
        return new Section(
                question,
                answer,
                List.of(Basis.MEASURED),
                figures,
                tables.stream().filter(table -> !table.rows().isEmpty()).toList(),
                notes);
    }

    private static <T> List<T> first(List<T> rows) {
        return rows.subList(0, Math.min(MOST_ROWS, rows.size()));
    }

    private static Section.Cell at(long x, long z) {
        return Section.Cell.unbroken("(" + x + ", " + z + ")");
    }
}
