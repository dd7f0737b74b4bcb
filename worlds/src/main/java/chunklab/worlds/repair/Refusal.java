package chunklab.worlds.repair;

/** Why a backup is not used. */
public enum Refusal {
    /** It is the world itself, or a folder that holds it. */
    HOLDS_THE_WORLD,
    /** It has several copies of the world, as of different days, or fits several of the worlds equally. */
    SEVERAL,
    /** It has the same land, but has been played apart from the world. */
    OTHER_PAST,
    /** The chunks that both have do not agree. */
    OTHER_CHUNKS,
    OTHER_SEED,
    /** It has no such dimension, or neither a seed nor a chunk to compare. */
    NO_EVIDENCE
}
