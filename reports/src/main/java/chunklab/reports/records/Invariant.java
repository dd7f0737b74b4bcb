package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * One property's run.
 *
 * @param group the class that holds it
 * @param seed null if it draws nothing at random
 * @param counterexample the shrunk input and the failure; null unless it failed
 * @param whySkipped null unless it was
 */
public record Invariant(
        String group,
        String sentence,
        Status status,
        long tries,
        @Nullable String seed,
        @Nullable String counterexample,
        @Nullable String whySkipped) {

    public enum Status {
        HOLDS,
        FAILS,
        SKIPPED
    }

    /** What the page says beside the sentence. */
    public String remark() {
        String effort =
                (tries == 1 ? "1 try" : Numbers.count(tries) + " tries") + (seed == null ? "" : ", seed " + seed);
        return switch (status) {
            case HOLDS -> effort;
            case FAILS -> "Fails after " + effort;
            case SKIPPED -> "Not run here: " + whySkipped;
        };
    }
}
