package chunklab.level;

/** Why a chunk is written. */
public enum SaveMoment {
    UNLOAD,
    EAGER,
    AUTOSAVE,
    FLUSH
}
