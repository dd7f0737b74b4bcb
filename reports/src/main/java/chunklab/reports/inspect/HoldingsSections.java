package chunklab.reports.inspect;

import static chunklab.reports.inspect.SurveyTables.MOST_ROWS;
import static chunklab.reports.inspect.SurveyTables.at;
import static chunklab.reports.inspect.SurveyTables.first;
import static chunklab.reports.inspect.SurveyTables.section;
import static chunklab.reports.inspect.SurveyTables.shares;

import chunklab.reports.page.Section;
import chunklab.reports.records.Holdings;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.Optional;

/** The inspect page's answers to what chunks hold. */
record HoldingsSections(Survey survey, DamageSection places) {
    /** Empty unless an area was named. */
    Optional<Section> area() {
        return Optional.ofNullable(survey.area())
                .map(area -> section(
                        "What does the area hold?",
                        area.summary(),
                        List.of(),
                        List.of(
                                shares("Entities", "Count", area.entities(), Numbers::count),
                                shares("Block entities", "Count", area.blockEntities(), Numbers::count),
                                shares("Points of interest", "Count", area.pointsOfInterest(), Numbers::count),
                                Section.Table.of(
                                        first(area.listed()),
                                        one -> List.of(
                                                at(one.x(), one.z()),
                                                one.state(),
                                                Holdings.inWords(one.entities()),
                                                Holdings.inWords(one.blockEntities())),
                                        "Chunk",
                                        "State",
                                        "Entities",
                                        "Block entities")),
                        area.chunks() > MOST_ROWS
                                ? List.of("The table has the " + MOST_ROWS + " fullest chunks.")
                                : List.of()));
    }

    /** Empty if no chunk is. */
    Optional<Section> heavy() {
        List<Holdings.Heavy> heavy = survey.heavy();
        return heavy.stream()
                .findFirst()
                .map(heaviest -> section(
                        "Which chunks are heavy?",
                        Numbers.count(heavy.size(), "chunk") + " may slow the server or lock a player out. "
                                + heaviest.next(),
                        List.of(),
                        List.of(Section.Table.of(
                                first(heavy),
                                one -> List.of(
                                        at(one.x(), one.z()),
                                        one.file(),
                                        one.problem(),
                                        places.goTo(one.file(), one.blockX(), one.blockZ())),
                                "Chunk",
                                "File",
                                "Why",
                                "Go there")),
                        heavy.size() > MOST_ROWS
                                ? List.of("The table has the " + MOST_ROWS + " heaviest.")
                                : List.of()));
    }
}
