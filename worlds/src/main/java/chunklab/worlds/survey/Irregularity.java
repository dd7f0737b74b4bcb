package chunklab.worlds.survey;

/** How a chunk that the game loads is off the format. */
public enum Irregularity {
    /** Its zlib or gzip stream lacks some of the checksum or trailer that should end it, or its gzip trailer is wrong. */
    CUT_CHECKSUM,
    /** Its LZ4 stream lacks the empty block that should end it. */
    NO_END_BLOCK,
    /** Its position is not where the game looks for it, so the game logs an error and goes by the slot. */
    NO_POSITION;

    boolean isOfStream() {
        return this != NO_POSITION;
    }
}
