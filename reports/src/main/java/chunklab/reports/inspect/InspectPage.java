package chunklab.reports.inspect;

import static chunklab.reports.inspect.SurveyTables.at;
import static chunklab.reports.inspect.SurveyTables.section;
import static chunklab.reports.inspect.SurveyTables.shares;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.Machine;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page that {@code inspect} writes. */
public record InspectPage(Survey survey, DamageSection damage, Drawn worldMaps, Drawn sectorMaps) {
    /** Some maps, and how many more there was no room for. */
    public record Drawn(List<Figure> figures, int leftOut) {}

    private static final int MOST_FINDINGS_IN_DOWNLOAD = 5000;
    private static final int MOST_WARNINGS = 3;

    public Page named(String name) {
        SizeSections sizes = new SizeSections(survey);
        HoldingsSections holdings = new HoldingsSections(survey, damage);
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
                Stream.of(
                                holdings.area().stream(),
                                Stream.of(damage.section()),
                                holdings.heavy().stream(),
                                Stream.of(
                                        sizes.folder(),
                                        sizes.terrain(worldMaps),
                                        sizes.space(sectorMaps),
                                        kinds(),
                                        largest()))
                        .flatMap(some -> some)
                        .toList(),
                Machine.describe(),
                survey.damaged().size() + survey.irregular().size() > MOST_FINDINGS_IN_DOWNLOAD
                        ? new Page.Download("survey.json", "")
                        : Page.Download.of("survey.json", survey));
    }

    private Section kinds() {
        long terrain =
                survey.byStatus().values().stream().mapToLong(count -> count).sum();
        return section(
                "What kinds of chunk are there?",
                survey.chunks() == 0
                        ? "None that can be read."
                        : (terrain == survey.chunks()
                                        ? "Terrain alone: " + Numbers.count(terrain, "whole chunk")
                                        : Numbers.count(survey.chunks(), "whole chunk") + ": " + Numbers.count(terrain)
                                                + " of terrain, and " + Numbers.count(survey.chunks() - terrain)
                                                + " of entities and points of interest")
                                + ". The commonest: "
                                + Stream.of(
                                                commonest("status", survey.byStatus()),
                                                commonest("DataVersion", survey.byVersion()),
                                                commonest("compression", survey.byCompression()))
                                        .flatMap(Optional::stream)
                                        .collect(Collectors.joining(", "))
                                + ".",
                List.of(),
                List.of(
                        shares("Status", "Chunks of terrain", survey.byStatus(), Numbers::count),
                        shares("DataVersion", "All chunks", survey.byVersion(), Numbers::count),
                        shares("Compression", "All chunks", survey.byCompression(), Numbers::count)),
                List.of());
    }

    private Section largest() {
        return section(
                "Which chunks are largest?",
                survey.largest().stream()
                        .findFirst()
                        .map(one -> "Chunk " + at(one.x(), one.z()).text() + " of " + one.file() + ", with "
                                + Numbers.bytes(one.storedBytes()) + " stored.")
                        .orElse("There are none."),
                List.of(),
                List.of(Section.Table.of(
                        survey.largest(),
                        one -> List.of(
                                one.file(),
                                at(one.x(), one.z()),
                                at(16L * one.x(), 16L * one.z()),
                                Numbers.bytes(one.storedBytes()),
                                Numbers.bytes(one.nbtBytes())),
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
}
