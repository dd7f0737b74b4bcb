package chunklab.reports;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one of an operator's questions.
 *
 * @param change null when no setting helps
 */
public record Advice(String topic, String answer, @Nullable Change change, List<Reason> reasons) {
    /** {@code line} is what to paste into {@code file}. */
    public record Change(String file, String current, String line) {}

    public record Reason(Basis basis, String text) {
        public String label() {
            return basis.label();
        }
    }
}
