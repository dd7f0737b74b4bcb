package chunklab.reports.crash;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.CrashedProgram;
import chunklab.reports.text.Numbers;
import chunklab.reports.text.Shell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The crash matrix and its counterexamples, which three pages show. */
public final class CrashSections {
    private static final String QUESTION = "What can a crash do to a chunk?";

    public static final String WRITE_MODES = """
            There are three write modes. The mode sync is the game's default on a server: each write is synced as it is made. \
            The mode unsynced is the game with sync-chunk-writes=false: a region file is synced only when it is flushed or \
            closed. The mode batched is chunklab's default: it writes all the waiting chunks of a region, syncs, writes the \
            header, and syncs again.""";

    private static final String TERMS = """
            In-file is a chunk of the usual size, inside its region file. A disk fault is one call that fails or writes too \
            little. Lost: no chunk is found. Undecodable: its bytes make no sense. Rolled back: an older version is back. \
            Resurrected: one that was gone is back. Another chunk: its place holds a different one. Overlapping: two chunks \
            share a sector.""";

    private CrashSections() {}

    /** The page of the {@code crash} command. */
    public static Page page(List<CrashVerdict> verdicts, Map<String, String> setup) {
        return new Page(
                "Crash safety",
                verdicts.stream()
                        .map(one -> "The mode " + one.writes()
                                + (one.violations() == 0
                                        ? " keeps its promise in every state explored."
                                        : " can lose chunks."))
                        .collect(Collectors.joining(" ", "", "\n" + WRITE_MODES)),
                List.of(),
                List.of(),
                of(verdicts),
                setup,
                Page.Download.of("crash.json", Map.of("modes", verdicts)));
    }

    /** The same page, for another program. */
    public static Page page(CrashedProgram program, Map<String, String> setup) {
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(
                QUESTION,
                program.scope() + "\n" + program.durability(),
                List.of(Basis.SIMULATED),
                List.of(),
                List.of(Section.Table.of(
                        program.triggers(),
                        trigger -> row(program, trigger),
                        "After",
                        "A chunk is",
                        "Violations",
                        "States",
                        "How")),
                Stream.concat(program.notes().stream(), Stream.of(CrashedProgram.PROMISE, CrashedProgram.LIMITS))
                        .toList()));
        List<Figure.Story> stories = program.losses().stream()
                .sorted(Comparator.comparingLong(loss -> -loss.timesMet()))
                .map(loss -> new Figure.Story(loss.title(), "", loss.lessons(), loss.sectors(), loss.frames()))
                .toList();
        if (!stories.isEmpty()) {
            sections.add(steps(
                    "Step through the shortest story found for each kind of loss. The commonest is first.", stories));
        }
        return new Page(
                "Crash safety",
                program.answer(),
                program.warnings(),
                List.of(),
                sections,
                setup,
                Page.Download.of("crash.json", Map.of("program", program)));
    }

    private static List<Object> row(CrashedProgram program, CrashVerdict.Trigger trigger) {
        CrashedProgram.Crashes crashes = program.after(trigger);
        boolean safe = crashes.violations() == 0;
        return List.of(
                trigger.words,
                Section.Cell.verdict(safe, safe ? "old or new" : program.outcomesAfter(trigger)),
                Numbers.count(crashes.violations()),
                Numbers.count(crashes.states()),
                program.coverage(crashes));
    }

    public static List<Section> of(List<CrashVerdict> verdicts) {
        return of(verdicts, Shell::chunklab);
    }

    /** @param commandLine makes a line to paste from the arguments of chunklab */
    public static List<Section> of(List<CrashVerdict> verdicts, Function<List<String>, String> commandLine) {
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(
                QUESTION,
                verdicts.stream()
                        .map(one -> one.writes() + ": " + one.summary() + "." + afterAFault(one))
                        .collect(Collectors.joining("\n")),
                List.of(Basis.SIMULATED),
                List.of(),
                List.of(matrix(verdicts), coverage(verdicts)),
                List.of(TERMS, CrashVerdict.LIMITS)));
        List<Figure.Story> stories = verdicts.stream()
                .flatMap(verdict -> verdict.counterexamples().stream().map(example -> new Found(verdict, example)))
                .sorted(Found.COMMONEST_FIRST)
                .map(found -> found.story(commandLine))
                .toList();
        if (!stories.isEmpty()) {
            sections.add(steps(
                    "Step through the shortest story found for each of " + Numbers.count(stories.size(), "kind")
                            + " of loss. The commonest come first: any that strike an ordinary chunk as it is saved again, then"
                            + " the rest, each by how often they were met. A0, A1 and A2 are versions of chunk A, oldest first.",
                    stories));
        }
        return sections;
    }

    /** The summary leaves disk faults out if a crash alone does harm. */
    private static String afterAFault(CrashVerdict verdict) {
        return verdict.matrix().stream()
                        .filter(cell -> cell.transition().equals(CrashVerdict.ORDINARY_SAVE) && cell.trigger() != null)
                        .map(CrashVerdict.Cell::trigger)
                        .collect(Collectors.toSet())
                        .equals(Set.of(CrashVerdict.Trigger.DISK_FAULT))
                ? " With a disk fault as well, a chunk of any size can be harmed."
                : "";
    }

    private record Found(CrashVerdict verdict, CrashVerdict.Counterexample example) {
        /** The explorer writes chunks of over 1 MB far more often than a server does, so its counts alone would mislead. */
        static final Comparator<Found> COMMONEST_FIRST = Comparator.comparing(
                        (Found found) -> !found.example.transition().equals(CrashVerdict.ORDINARY_SAVE))
                .thenComparingLong(found -> -found.verdict.timesMet(found.example));

        Figure.Story story(Function<List<String>, String> commandLine) {
            return new Figure.Story(
                    verdict.writes() + ": " + example.transition() + ", " + example.outcome() + " after "
                            + example.trigger().words,
                    commandLine.apply(verdict.replay(example)),
                    List.of(),
                    List.of(),
                    example.frames());
        }
    }

    private static Section steps(String answer, List<Figure.Story> stories) {
        return new Section(
                "How is a chunk lost?",
                answer,
                List.of(Basis.SIMULATED),
                List.of(new Figure.Steps(stories)),
                List.of(),
                List.of());
    }

    public static List<String> transitions(List<CrashVerdict> verdicts) {
        return verdicts.stream()
                .flatMap(verdict -> verdict.matrix().stream())
                .map(CrashVerdict.Cell::transition)
                .distinct()
                .sorted()
                .toList();
    }

    /** One line for each trigger; none if the transition is safe. */
    public static List<String> violations(CrashVerdict verdict, String transition) {
        List<String> lines = new ArrayList<>();
        for (CrashVerdict.Trigger trigger : CrashVerdict.Trigger.values()) {
            String outcomes = verdict.matrix().stream()
                    .filter(cell -> cell.transition().equals(transition) && cell.trigger() == trigger)
                    .map(CrashVerdict.Cell::outcome)
                    .collect(Collectors.joining(", "));
            if (!outcomes.isEmpty()) {
                lines.add("after " + trigger.words + ": " + outcomes);
            }
        }
        return lines;
    }

    private static Section.Table matrix(List<CrashVerdict> verdicts) {
        return Section.Table.of(
                transitions(verdicts),
                transition -> Stream.<Object>concat(
                                Stream.of(transition), verdicts.stream().map(verdict -> cell(verdict, transition)))
                        .toList(),
                Stream.concat(
                                Stream.of("The chunk was going from"),
                                verdicts.stream().map(CrashVerdict::writes))
                        .toArray(String[]::new));
    }

    private static Object cell(CrashVerdict verdict, String transition) {
        if (verdict.matrix().stream().noneMatch(cell -> cell.transition().equals(transition))) {
            return "not reached";
        }
        List<String> lines = violations(verdict, transition);
        return Section.Cell.verdict(lines.isEmpty(), lines.isEmpty() ? "old or new" : String.join("\n✗ ", lines));
    }

    private static Section.Table coverage(List<CrashVerdict> verdicts) {
        List<List<Object>> rows = new ArrayList<>();
        for (CrashVerdict verdict : verdicts) {
            long states = 0;
            for (CrashVerdict.Pass pass : verdict.passes()) {
                states += pass.states();
                rows.add(List.of(
                        verdict.writes(),
                        pass.covers(),
                        pass.exhaustive() ? "exhaustive" : "sampled",
                        Numbers.count(pass.states()),
                        Numbers.count(states)));
            }
        }
        return Section.Table.of(rows, row -> row, "Mode", "Explored", "How", "New crash states", "In all");
    }
}
