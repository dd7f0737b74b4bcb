package chunklab.reports.conform;

import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.page.Section.Cell;
import chunklab.reports.page.Section.Table;
import chunklab.reports.records.Basis;
import chunklab.reports.records.CheckResult;
import chunklab.reports.records.CheckVerdict;
import chunklab.reports.records.ConformanceReport;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The page of {@code conform}: each failure with its story, then the gaps, what was not run, and what passed. */
public final class ConformancePage {
    private ConformancePage() {}

    public static Page of(ConformanceReport report, Map<String, String> setup) {
        List<Section> sections = new ArrayList<>();
        List<CheckResult> failures = report.with(CheckVerdict.FAIL).stream()
                .sorted(Comparator.comparing(CheckResult::known))
                .toList();
        if (failures.size() > 1) {
            sections.add(list("What failed?", "Each is told below.", failures));
        }
        failures.forEach(failure -> sections.add(story(failure)));
        sections.add(list(
                "Where are the gaps?",
                "A gap is no fault. The code refused and harmed nothing, lacks what it never claimed, or is off the"
                        + " format in a way that the game forgives.",
                report.with(CheckVerdict.GAP)));
        sections.add(list("What was not run?", "Nothing is known of these.", report.with(CheckVerdict.NOT_RUN)));
        sections.add(list("What passed?", "The code did what each expects.", report.with(CheckVerdict.PASS)));
        sections.removeIf(section -> section.tables().get(0).rows().isEmpty());
        return new Page(
                "Conformance",
                report.answer() + " " + report.claimed(),
                report.warnings(),
                List.of(),
                sections,
                setup,
                Page.Download.of("conform.json", report));
    }

    private static Section list(String question, String meaning, List<CheckResult> checks) {
        Table table = Table.of(checks, check -> List.of(Cell.unbroken(check.id()), summary(check)), "Check", "Result");
        String answer = Numbers.count(checks.size(), "check") + ". " + meaning;
        return new Section(question, answer, List.of(), List.of(), List.of(table), List.of());
    }

    /** In one cell, since a phone has no room for two beside an id. */
    private static String summary(CheckResult check) {
        return switch (check.verdict()) {
            case PASS -> check.expected();
            case FAIL -> check.happened();
            case GAP, NOT_RUN -> check.happened() + " Expected: " + check.expected();
        };
    }

    private static Section story(CheckResult failure) {
        List<Table> tables = new ArrayList<>();
        if (!failure.story().isEmpty()) {
            tables.add(block("The story", String.join("\n", failure.numberedStory()), "code"));
        }
        tables.add(block("To replay it", failure.replay(), "command"));
        if (failure.files() != null) {
            tables.add(block("Its files", failure.files(), "command"));
        }
        return new Section(
                "✗ " + failure.id() + (failure.known() ? " (known)" : ""),
                "Expected: " + failure.expected() + "\n\nHappened: " + failure.happened() + "\n\nWhy it matters: "
                        + failure.matters(),
                failure.id().startsWith("crash/") ? List.of(Basis.SIMULATED) : List.of(),
                List.of(),
                tables,
                List.of());
    }

    private static Table block(String heading, String text, String style) {
        return new Table(List.of(heading), List.of(List.of(new Cell(text, style, null))));
    }
}
