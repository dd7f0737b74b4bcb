package chunklab.reports.invariants;

import org.jspecify.annotations.Nullable;

/**
 * One check's run.
 *
 * @param group the class that holds it
 * @param rerun the command that runs it again, on the same cases
 * @param why the shrunk input and the failure, or why it was skipped; null if it holds
 */
public record Invariant(
        String group,
        String sentence,
        Status status,
        Effort effort,
        String rerun,
        @Nullable String why) {

    public enum Status {
        HOLDS,
        FAILS,
        SKIPPED
    }

    /** What the page says beside the sentence. */
    public String remark() {
        return switch (status) {
            case HOLDS -> effort.words();
            case FAILS -> "Fails after " + effort.words();
            case SKIPPED -> "Not run here: " + why;
        };
    }
}
