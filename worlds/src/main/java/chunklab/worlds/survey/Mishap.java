package chunklab.worlds.survey;

/** What happened to chunks whose data is whole, though they do not read as they should. */
public enum Mishap {
    /** The file is another region's: it was renamed, or copied over this one. The game loads its chunks here. */
    RENAMED_REGION,
    /** A transfer in text mode has changed its line endings, and so moved every record. */
    TEXT_TRANSFER,
    /** Its writer left the compression id out of the length, which is therefore one short. */
    SHORT_LENGTH,
    /** Its writer gave a record too few sectors, so that it ran into the next. Both are marked so. */
    OVERRUN,
    /** The length or the compression id before its stream is destroyed. */
    WRONG_LENGTH
}
