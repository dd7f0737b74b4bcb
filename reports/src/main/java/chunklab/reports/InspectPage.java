package chunklab.reports;

import static chunklab.reports.SurveyTables.MOST_ROWS;
import static chunklab.reports.SurveyTables.first;
import static chunklab.reports.SurveyTables.section;
import static chunklab.reports.SurveyTables.shares;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page that {@code inspect} writes. */
public record InspectPage(
        Survey survey,
        List<Survey.Group> damaged,
        List<Survey.Group> irregular,
        List<Figure> worldMaps,
        List<Figure> sectorMaps) {
    private static final int MOST_FINDINGS_IN_DOWNLOAD = 5000;
    private static final int MOST_WARNINGS = 3;

    public Page named(String name) {
        SizeSections sizes = new SizeSections(survey);
        return new Page(
                "Inspecting " + name,
                survey.summary() + " " + survey.space().summary(),
                survey.notes().size() <= MOST_WARNINGS
                        ? survey.notes()
                        : Stream.concat(
                                        survey.notes().stream().limit(MOST_WARNINGS),
                                        Stream.of("inspect --json lists "
                                                + (survey.notes().size() - MOST_WARNINGS) + " more."))
                                .toList(),
                List.of(),
                List.of(
                        damage(),
                        sizes.folder(),
                        sizes.terrain(worldMaps),
                        sizes.space(sectorMaps),
                        kinds(),
                        largest()),
                Machine.describe(),
                survey.damaged().size() + survey.irregular().size() > MOST_FINDINGS_IN_DOWNLOAD
                        ? new Page.Download("survey.json", "")
                        : Page.Download.of("survey.json", survey));
    }

    private Section damage() {
        List<Survey.Group> groups =
                Stream.concat(damaged.stream(), irregular.stream()).toList();
        List<String> notes = new ArrayList<>();
        if (groups.size() > MOST_ROWS) {
            notes.add("These are the first " + MOST_ROWS + " rows. inspect --json lists every chunk.");
        }
        groups.stream()
                .map(Survey.Group::first)
                .collect(Collectors.groupingBy(
                        Survey.Finding::next,
                        LinkedHashMap::new,
                        Collectors.mapping(Survey.Finding::code, Collectors.toCollection(TreeSet::new))))
                .forEach((next, codes) -> notes.add("For " + String.join(", ", codes) + ": " + next));
        return section(
                "Is anything damaged?",
                (damaged.isEmpty()
                                ? (survey.notes().isEmpty() ? "No." : "Not in what was read, but see the warnings.")
                                        + " Every entry reads back whole, from its own slot and sectors."
                                : "Yes: " + extent(survey.damaged().size(), damaged) + ".")
                        + (irregular.isEmpty()
                                ? ""
                                : " Off the format, but loaded by the game: "
                                        + extent(survey.irregular().size(), irregular) + "."),
                List.of(),
                List.of(findings("Damaged file", damaged), findings("Irregular file", irregular)),
                notes);
    }

    private static String extent(int chunks, List<Survey.Group> groups) {
        return Figures.count(chunks, "chunk") + " in " + Figures.count(Survey.Group.files(groups), "file");
    }

    private static Section.Table findings(String title, List<Survey.Group> groups) {
        return Section.Table.of(
                first(groups),
                group -> List.of(
                        group.first().file(),
                        Figures.count(group.chunks()),
                        at(group.first().x(), group.first().z()),
                        at(group.first().blockX(), group.first().blockZ()),
                        Section.Cell.unbroken(group.first().code()),
                        group.first().problem()),
                title,
                "Chunks",
                "The first",
                "At block",
                "Code",
                "Cause");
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

    private static Section.Cell at(long x, long z) {
        return Section.Cell.unbroken("(" + x + ", " + z + ")");
    }
}
