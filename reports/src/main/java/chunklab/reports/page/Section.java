package chunklab.reports.page;

import chunklab.reports.records.Basis;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A question, its answer as computed from the data, and the evidence. A folded one shows only its question at first. */
public record Section(
        String question,
        String answer,
        List<Basis> basis,
        List<Figure> figures,
        List<Table> tables,
        List<String> notes,
        boolean folded) {
    public Section(
            String question,
            String answer,
            List<Basis> basis,
            List<Figure> figures,
            List<Table> tables,
            List<String> notes) {
        this(question, answer, basis, figures, tables, notes, false);
    }

    public Section foldedAway() {
        return new Section(question, answer, basis, figures, tables, notes, true);
    }

    public String anchor() {
        return question.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
    }

    public record Table(List<String> columns, List<List<Cell>> rows) {
        public static <T> Table of(List<T> items, Function<T, List<Object>> row, String... columns) {
            return new Table(
                    List.of(columns),
                    items.stream()
                            .map(item -> row.apply(item).stream().map(Cell::of).toList())
                            .toList());
        }
    }

    /** {@code style} is a class of the style sheet; {@code link} is relative to the page. */
    public record Cell(String text, String style, @Nullable String link) {
        public static Cell of(Object content) {
            return content instanceof Cell cell ? cell : new Cell(content.toString(), "", null);
        }

        public static Cell unbroken(String text) {
            return new Cell(text, "nowrap", null);
        }

        public static Cell verdict(boolean good, String text) {
            return new Cell((good ? "✓ " : "✗ ") + text, good ? "good" : "bad", null);
        }
    }

    public List<String> labels() {
        return basis.stream().map(Basis::label).toList();
    }
}
