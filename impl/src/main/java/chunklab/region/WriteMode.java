package chunklab.region;

/** How a write reaches the disk, and so what a crash can do to it. */
public enum WriteMode {
    /** The game's {@code sync-chunk-writes=true}: each write is flushed. A crash can lose a chunk in a sidecar. */
    SYNC,
    /** The game's {@code sync-chunk-writes=false}: durable only after a flush. A power cut can mix chunks up. */
    UNSYNCED,
    /** Two syncs for a whole batch. A finished write is durable, and a crash leaves each chunk old or new. */
    BATCHED
}
