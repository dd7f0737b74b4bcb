package chunklab.tune.logs;

import java.util.Locale;

/** What can go wrong in a log, from the most urgent to the least. A cause comes before its effects. */
public enum TroubleKind {
    DISK_FULL,
    OUT_OF_MEMORY,
    FAILED_SAVE,
    FAILED_LOAD,
    NEWER_CHUNK,
    /** Each is also counted as {@link #STALLED}. */
    STALLED_ON_A_CHUNK,
    STALLED,
    OVERLOADED,
    FAR_WRITE;

    public boolean losesData() {
        return compareTo(NEWER_CHUNK) <= 0;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
