package chunklab.conform;

import java.util.Locale;

/** What region code says that it can do, or promises. It is never failed for lacking what it does not claim. */
public enum Claim {
    WRITE,
    DELETE,
    /** If the process is killed at any moment, each chunk is as it was last flushed, or as it was written later. */
    KILL_SAFE,
    /**
     * What a flush has acknowledged survives a power cut. Together with {@link #KILL_SAFE}, that holds in the middle of
     * later writes too.
     */
    DURABLE;

    /** As a driver says it in answer to {@code hello}. */
    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
