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

    /** What it means for the world, in a sentence. */
    public String meaning() {
        return switch (this) {
            case OLD, NEW -> "No harm is done.";
            case LOST, UNDECODABLE -> "The game cannot load the chunk, and generates new land in its place.";
            case ANOTHER_CHUNK -> "The game finds another chunk's land in this one's place.";
            case ROLLED_BACK -> "Changes that had been saved are undone.";
            case RESURRECTED -> "Land that was gone has come back.";
            case OVERLAPPING -> "It shares a sector with another chunk, so a later save can destroy it.";
            case UNWRITABLE -> "The next write to the file fails, or harms it.";
            case TORN -> "It is a mixture of versions that never existed together.";
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
