package chunklab.reports;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one of an operator's questions.
 *
 * @param change null when no setting helps
 * @param confidence how sure the answer is, and why
 */
public record Advice(String topic, String answer, @Nullable Change change, String confidence, List<Reason> reasons) {
    /** {@code line} is what to paste into {@code file}. */
    public record Change(String file, String current, String line) {}

    public record Reason(Basis basis, String text) {
        public String label() {
            return basis.label();
        }
    }
}
