package chunklab.reports.inspect;

import static chunklab.reports.inspect.SurveyTables.MOST_ROWS;
import static chunklab.reports.inspect.SurveyTables.at;
import static chunklab.reports.inspect.SurveyTables.command;
import static chunklab.reports.inspect.SurveyTables.first;

import chunklab.reports.page.Section;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The inspect page's answer to what is damaged, where that is in the game, and what mends it.
 *
 * @param fileCommands what mends each of the survey's {@code damagedFiles}
 * @param warningCommands the same for its {@code warnings}
 * @param teleportIn for a region file, the game's command without its coordinates
 */
public record DamageSection(
        Survey survey,
        List<Row> damaged,
        List<Row> irregular,
        List<String> fileCommands,
        List<String> warningCommands,
        UnaryOperator<String> teleportIn) {
    private static final int MOST_PLACES_OF_A_ROW = 8;

    /** The findings of one file that have one label. {@code command} is empty if none mends them. */
    public record Row(Survey.Finding first, int chunks, String command) {}

    Section section() {
        return SurveyTables.section(
                "Is anything damaged?",
                answer(),
                List.of(),
                List.of(
                        byFile("Damaged region", damaged),
                        places(),
                        otherFiles(),
                        byFile("Irregular region", irregular),
                        warnings()),
                notes());
    }

    Section.Cell goTo(String file, long blockX, long blockZ) {
        return command(teleportIn.apply(file) + " " + (blockX + 8) + " ~ " + (blockZ + 8));
    }

    private String answer() {
        List<String> found = new ArrayList<>();
        if (!damaged.isEmpty()) {
            found.add(extent(survey.damaged().size(), damaged));
        }
        if (!survey.damagedFiles().isEmpty()) {
            found.add(Numbers.count(survey.damagedFiles().size(), "file") + " beside the regions");
        }
        String verdict;
        if (!found.isEmpty()) {
            verdict = "Yes: " + String.join(", and ", found) + "." + countedTwice();
        } else if (survey.notes().isEmpty()) {
            verdict = survey.coverage().gaps().isEmpty() ? "No. Every chunk would load." : "Not in what was checked.";
        } else {
            verdict = "Not in what was checked, but see the warnings.";
        }
        return verdict
                + (irregular.isEmpty()
                        ? ""
                        : " Off the format, but loaded by the game: "
                                + extent(survey.irregular().size(), irregular) + ".")
                + survey.coverage().gaps().map(gaps -> " " + gaps).orElse("");
    }

    private String countedTwice() {
        int sharing = damaged.stream()
                .filter(row -> row.first.code().equals("shared-sector"))
                .mapToInt(Row::chunks)
                .sum();
        return sharing == 0
                ? ""
                : " A chunk that only shares a sector still reads back, so the count of whole chunks includes "
                        + Numbers.count(sharing) + " of these.";
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (Stream.of(damaged.stream().map(Row::command), fileCommands.stream(), warningCommands.stream())
                .flatMap(lines -> lines)
                .anyMatch(line -> line.endsWith(" BACKUP"))) {
            notes.add(
                    "In a command, put the folder of your unpacked backup in place of BACKUP. If you have none, leave out --from BACKUP.");
        }
        Map<String, Set<String>> codesByStep = new LinkedHashMap<>();
        Stream.concat(damaged.stream(), irregular.stream())
                .forEach(row -> codesByStep
                        .computeIfAbsent(row.first.next(), next -> new TreeSet<>())
                        .add(row.first.label()));
        survey.damagedFiles()
                .forEach(file -> codesByStep
                        .computeIfAbsent(file.next(), next -> new TreeSet<>())
                        .add(file.code()));
        survey.warnings()
                .forEach(one -> codesByStep
                        .computeIfAbsent(one.next(), next -> new TreeSet<>())
                        .add(one.code()));
        codesByStep.forEach((next, codes) -> notes.add("For " + String.join(", ", codes) + ": " + next));
        if (!damaged.isEmpty()) {
            notes.add(
                    "Mend before you go there: the game replaces a chunk that it cannot load. Go in spectator mode, since"
                            + " you keep your height. Before 1.13, enter the dimension yourself and use /tp.");
        }
        if (damaged.stream().anyMatch(row -> row.chunks > MOST_PLACES_OF_A_ROW)) {
            notes.add("Places are given for the first " + MOST_PLACES_OF_A_ROW
                    + " chunks of each file and cause. Next damage, on the map of terrain, steps through the rest.");
        }
        if (IntStream.of(
                        damaged.stream()
                                .mapToInt(row -> Math.min(row.chunks, MOST_PLACES_OF_A_ROW))
                                .sum(),
                        irregular.size(),
                        fileCommands.size(),
                        survey.warnings().size())
                .anyMatch(rows -> rows > MOST_ROWS)) {
            notes.add("A table has only the first " + MOST_ROWS + " rows. inspect --json lists everything.");
        }
        return notes;
    }

    private static String extent(int chunks, List<Row> rows) {
        long files = rows.stream().map(row -> row.first.file()).distinct().count();
        return Numbers.count(chunks, "chunk") + " in " + Numbers.count(files, "file");
    }

    private static Section.Table byFile(String title, List<Row> rows) {
        return Section.Table.of(
                first(rows),
                row -> List.of(
                        row.first.file(),
                        Numbers.count(row.chunks),
                        at(row.first.x(), row.first.z()),
                        Section.Cell.unbroken(row.first.label()),
                        row.first.problem(),
                        command(row.command)),
                title,
                "Chunks",
                "The first",
                "Code",
                "Cause",
                "Mend it");
    }

    private Section.Table places() {
        Map<String, Integer> seen = new HashMap<>();
        return Section.Table.of(
                survey.damaged().stream()
                        .filter(one -> seen.merge(one.file() + one.label(), 1, Integer::sum) <= MOST_PLACES_OF_A_ROW)
                        .limit(MOST_ROWS)
                        .toList(),
                one -> List.of(
                        at(one.x(), one.z()),
                        one.file(),
                        Section.Cell.unbroken(one.label()),
                        goTo(one.file(), one.blockX(), one.blockZ())),
                "Damaged chunk",
                "File",
                "Code",
                "Go there");
    }

    private Section.Table otherFiles() {
        return Section.Table.of(
                first(IntStream.range(0, fileCommands.size()).boxed().toList()),
                index -> {
                    Survey.FileFinding file = survey.damagedFiles().get(index);
                    return List.of(
                            file.file(),
                            Section.Cell.unbroken(file.code()),
                            file.problem(),
                            command(fileCommands.get(index)));
                },
                "Damaged file",
                "Code",
                "Cause",
                "Mend it");
    }

    private Section.Table warnings() {
        return Section.Table.of(
                first(IntStream.range(0, warningCommands.size()).boxed().toList()),
                index -> {
                    Survey.Warning one = survey.warnings().get(index);
                    return List.of(
                            one.file(),
                            Section.Cell.unbroken(one.code()),
                            one.problem(),
                            command(warningCommands.get(index)));
                },
                "Warning for",
                "Code",
                "What does not add up",
                "If that is a loss");
    }
}
