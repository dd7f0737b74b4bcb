package chunklab.worlds.survey;

/** Why the game cannot use one of a world's files other than its regions. Later releases may add to these. */
public enum FileFault {
    MISSING,
    /** It has no bytes, as a full disk leaves it. */
    EMPTY,
    /** All its bytes are zeros, as a power cut leaves it. */
    ZEROED,
    /** Its gzip stream is cut short, does not decode, or fails its checksum. */
    GARBLED,
    BAD_NBT,
    /** A transfer in text mode has changed its line endings. With that undone it is whole. */
    TEXT_TRANSFER,
    /** It is whole, but lacks the generator's settings with the seed. */
    NO_SEED,
    /** The disk would not give the bytes. It may be sound. */
    UNREADABLE
}
