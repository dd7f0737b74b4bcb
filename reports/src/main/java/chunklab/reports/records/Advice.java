package chunklab.reports.records;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one of an operator's questions.
 *
 * @param id for programs, such as {@code pregeneration-workers}
 * @param change null when there is nothing to change
 * @param confidence how sure the answer is, and why
 * @param check how the operator can see whether it holds
 */
public record Advice(
        String id,
        String topic,
        String answer,
        @Nullable Change change,
        String confidence,
        List<Reason> reasons,
        String check) {
    /**
     * @param file relative to the server's folder; null if it is not among the server's files
     * @param place where in the file, or where else, in words
     * @param from as it is written now; null if it is not
     * @param current {@code from}, in words
     * @param line what to paste
     */
    public record Change(
            @Nullable String file,
            String place,
            String key,
            @Nullable String from,
            String to,
            String current,
            String line) {
        public String where() {
            return file == null ? place : place.isEmpty() ? file : file + ", " + place;
        }
    }

    public record Reason(Basis basis, String text) {
        public String label() {
            return basis.label();
        }
    }
}
