package chunklab.tune.advice;

import org.jspecify.annotations.Nullable;

/** The part of a {@link chunklab.reports.records.Trouble} that is in words. */
record Explanation(
        String what, String meaning, String next, @Nullable String command) {}
