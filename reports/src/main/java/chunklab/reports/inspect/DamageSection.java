package chunklab.reports.inspect;

import static chunklab.reports.inspect.SurveyTables.MOST_ROWS;
import static chunklab.reports.inspect.SurveyTables.at;
import static java.util.Objects.requireNonNull;

import chunklab.reports.page.Section;
import chunklab.reports.records.Remedy;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The inspect page's answer to what is damaged, where that is in the game, and what mends it.
 *
 * @param teleports for each file, the game's command without its coordinates
 * @param remedies for each code
 */
public record DamageSection(
        Survey survey,
        List<Survey.Group> damaged,
        List<Survey.Group> irregular,
        Map<String, String> teleports,
        Map<String, Remedy> remedies) {

    Section section() {
        return SurveyTables.section(
                "Is anything damaged?",
                (damaged.isEmpty()
                                ? (survey.notes().isEmpty() ? "No." : "Not in what was read, but see the warnings.")
                                        + " Every entry reads back whole, from its own slot and sectors."
                                : "Yes: " + extent(survey.damaged().size(), damaged) + "." + countedTwice())
                        + (irregular.isEmpty()
                                ? ""
                                : " Off the format, but loaded by the game: "
                                        + extent(survey.irregular().size(), irregular) + "."),
                List.of(),
                List.of(findings("Damaged file", damaged), findings("Irregular file", irregular)),
                notes());
    }

    private String countedTwice() {
        int sharing = damaged.stream()
                .filter(group -> group.first().code().equals("shared-sector"))
                .mapToInt(Survey.Group::chunks)
                .sum();
        return sharing == 0
                ? ""
                : " A chunk that only shares a sector still reads back, so the count of whole chunks includes "
                        + Numbers.count(sharing) + " of these.";
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (Math.max(damaged.size(), irregular.size()) > MOST_ROWS) {
            notes.add("A table has only the first " + MOST_ROWS + " rows. inspect --json lists every chunk.");
        }
        Stream.concat(damaged.stream(), irregular.stream())
                .map(Survey.Group::first)
                .collect(Collectors.groupingBy(
                        Survey.Finding::next,
                        LinkedHashMap::new,
                        Collectors.mapping(Survey.Finding::code, Collectors.toCollection(TreeSet::new))))
                .forEach((next, codes) -> notes.add("For " + String.join(", ", codes) + ": " + next));
        if (!damaged.isEmpty()) {
            notes.add(
                    "Mend before you go there: the game replaces a chunk that it cannot load. Go in spectator mode, since"
                            + " you keep your height. Before 1.13, enter the dimension yourself and use /tp.");
        }
        return notes;
    }

    private static String extent(int chunks, List<Survey.Group> groups) {
        return Numbers.count(chunks, "chunk") + " in " + Numbers.count(Survey.Group.files(groups), "file");
    }

    private Section.Table findings(String title, List<Survey.Group> groups) {
        return Section.Table.of(
                SurveyTables.first(groups),
                this::row,
                title,
                "Chunks",
                "The first",
                "Code",
                "Cause",
                "Mend it",
                "Go there");
    }

    private List<Object> row(Survey.Group group) {
        Survey.Finding first = group.first();
        return List.of(
                first.file(),
                Numbers.count(group.chunks()),
                at(first.x(), first.z()),
                Section.Cell.unbroken(first.code()),
                first.problem(),
                command(requireNonNull(remedies.get(first.code())).command()),
                command(teleports.get(first.file()) + " " + (first.blockX() + 8) + " ~ " + (first.blockZ() + 8)));
    }

    private static Section.Cell command(String text) {
        return new Section.Cell(text, "command", null);
    }
}
