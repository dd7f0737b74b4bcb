package chunklab.reports.inspect;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** The parts that the sections of the inspect page are made of. */
final class SurveyTables {
    static final int MOST_ROWS = 100;

    private SurveyTables() {}

    static Section.Table shares(String what, String measure, Map<String, Long> parts, LongFunction<String> words) {
        double total = (double) parts.values().stream().mapToLong(part -> part).sum();
        return Section.Table.of(
                first(parts.entrySet().stream()
                        .filter(part -> part.getValue() > 0)
                        .toList()),
                part -> List.of(
                        new Section.Cell(part.getKey(), "half", null),
                        words.apply(part.getValue()),
                        Numbers.percent(part.getValue() / total)),
                what,
                measure,
                "Share");
    }

    static Section section(
            String question, String answer, List<Figure> figures, List<Section.Table> tables, List<String> notes) {
        return new Section(
                question,
                answer,
                List.of(Basis.MEASURED),
                figures,
                tables.stream().filter(table -> !table.rows().isEmpty()).toList(),
                notes);
    }

    static Section.Cell at(long x, long z) {
        return Section.Cell.unbroken("(" + x + ", " + z + ")");
    }

    /** The page gives it a button that copies it. */
    static Section.Cell command(String text) {
        return new Section.Cell(text, "command", null);
    }

    static <T> List<T> first(List<T> rows) {
        return rows.subList(0, Math.min(MOST_ROWS, rows.size()));
    }
}
