package chunklab.reports;

import org.jspecify.annotations.Nullable;

/**
 * One property's run.
 *
 * @param seed null if it draws nothing at random
 * @param counterexample the shrunk input and the failure; null unless it failed
 */
public record Invariant(
        String group,
        String sentence,
        Status status,
        long tries,
        @Nullable String seed,
        @Nullable String counterexample) {

    public enum Status {
        HOLDS,
        FAILS,
        SKIPPED
    }
}
