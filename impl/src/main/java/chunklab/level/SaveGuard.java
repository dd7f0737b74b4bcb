package chunklab.level;

/**
 * How hard a level tries not to write over something that it could not read. Under both, what is sound but in a layout
 * that is not modelled is refused and left alone.
 */
public enum SaveGuard {
    /**
     * The game's. A read that fails, for whatever reason, counts as "nothing there", so the chunk is regenerated and
     * saved over the original. And a chunk that the guard turns away has been marked as saved already.
     */
    BEST_EFFORT,
    /**
     * After a failed read, the chunk neither loads nor is written. A chunk that was read but is damaged is regenerated
     * only after its bytes are safe in the store's {@code unreadable} folder. A refused chunk stays unsaved.
     */
    STRICT
}
