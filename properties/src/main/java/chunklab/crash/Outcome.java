package chunklab.crash;

import java.util.Locale;

/** What a chunk reads as after a crash. Only the first two keep the store's promise. */
public enum Outcome {
    OLD,
    NEW,
    LOST,
    UNDECODABLE,
    ANOTHER_CHUNK,
    ROLLED_BACK,
    RESURRECTED,
    /** It reads well, but shares a sector with another live record. */
    OVERLAPPING,
    /** It reads well, but the next write to the file fails or harms it. */
    UNWRITABLE,
    /** It decodes, but to parts of several versions. Only a chunk without a checksum can. */
    TORN;

    public boolean isViolation() {
        return this != OLD && this != NEW;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
