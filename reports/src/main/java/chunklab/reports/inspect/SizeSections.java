package chunklab.reports.inspect;

import static chunklab.reports.inspect.SurveyTables.first;
import static chunklab.reports.inspect.SurveyTables.section;
import static chunklab.reports.inspect.SurveyTables.shares;

import chunklab.reports.page.Section;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The inspect page's answer to why a world is so big. */
record SizeSections(Survey survey) {
    Section folder() {
        long other =
                survey.otherBytes().values().stream().mapToLong(part -> part).sum();
        return section(
                "Why is it so big?",
                survey.largestStores().stream()
                        .findFirst()
                        .map(store -> "Region files take " + size(survey.space().total()) + ", and all else "
                                + size(other)
                                + ". The largest store is " + store.store() + " of " + survey.place(store) + ", with "
                                + Numbers.count(store.chunks(), "whole chunk") + " in " + size(store.bytes()) + ".")
                        .orElse("There are no chunks yet."),
                List.of(),
                List.of(
                        Section.Table.of(
                                first(survey.largestStores()),
                                store -> List.of(
                                        survey.place(store),
                                        store.store(),
                                        Numbers.count(store.files()),
                                        Numbers.count(store.chunks()),
                                        size(store.bytes())),
                                "Dimension",
                                "Store",
                                "Files",
                                "Whole chunks",
                                "Size"),
                        shares("The rest of the folder", "Size", survey.otherBytes(), SizeSections::size)),
                List.of());
    }

    Section terrain(InspectPage.Drawn worldMaps) {
        Map<String, Long> byVisits = new LinkedHashMap<>();
        survey.byInhabited().forEach(band -> byVisits.put(band.name(), band.bytes()));
        Survey.Unvisited little = survey.littleVisited();
        List<Section.Table> tables = new ArrayList<>(List.of(
                shares("Time that players were near", "Size of terrain", byVisits, SizeSections::size),
                shares("Status", "Size of terrain", survey.bytesByStatus(), SizeSections::size)));
        if (little != null) {
            tables.add(Section.Table.of(
                    first(little.selections()),
                    one -> List.of(
                            one.world() + ", " + one.dimension(),
                            Numbers.count(one.chunks()),
                            size(one.bytes()),
                            Objects.requireNonNullElse(one.file(), "")),
                    "Little visited in",
                    "Chunks",
                    "Size",
                    "Selection for MCA Selector"));
        }
        return section(
                "Where are the chunks, and who goes there?",
                little != null
                        ? little.summary()
                        : "Terrain that no player has been near takes "
                                + size(survey.byInhabited().get(0).bytes())
                                + ". inspect --inhabited SECONDS selects the little-visited chunks for MCA Selector.",
                worldMaps.figures(),
                tables,
                worldMaps.figures().isEmpty()
                        ? List.of()
                        : List.of(
                                "North is up. A wide stretch with no terrain is drawn narrow. A click holds a square, so that you can copy its command."
                                        + leftOut(worldMaps, "dimension")));
    }

    Section space(InspectPage.Drawn sectorMaps) {
        Survey.Space space = survey.space();
        Map<String, Long> parts = new LinkedHashMap<>();
        parts.put("Chunk data", space.dataBytes());
        parts.put("Headers", space.headerBytes());
        parts.put("Rounding up to sectors", space.roundingBytes());
        parts.put("Free sectors", space.freeBytes());
        parts.put("In doubt, in files with damage or missing entries", space.damagedBytes());
        return section(
                "Where does the space go?",
                space.summary()
                        + (space.freeBytes() > 0
                                ? " optimize --recreate --all gives the free sectors back. It spares a file in which they still hold a whole record, since that may be a lost chunk. Once nothing is left to mend, add --drop-unlisted for those."
                                : ""),
                sectorMaps.figures(),
                List.of(shares("Use", "Size", parts, SizeSections::size)),
                sectorMaps.figures().isEmpty()
                        ? List.of()
                        : List.of("The worst files: those with damage first, then those with the most free sectors."
                                + leftOut(sectorMaps, "such file")));
    }

    private static String leftOut(InspectPage.Drawn maps, String what) {
        return maps.leftOut() == 0
                ? ""
                : " There is no room here for " + Numbers.count(maps.leftOut(), "more " + what)
                        + "; give one as the path to see its map.";
    }

    private static String size(long bytes) {
        return Numbers.bytes((double) bytes);
    }
}
