package chunklab.worlds.repair;

/** What a region's header can be believed to say of one slot. */
enum Slot {
    /** Its chunk loads, or may on its own server. */
    SOUND,
    /** It never had a chunk, or that was deleted. */
    ABSENT,
    /** Its entry is destroyed, so nobody can say whether it had a chunk. */
    UNKNOWN,
    /** Unknown too, but it did have a chunk. */
    LOST;

    boolean isInDoubt() {
        return this == UNKNOWN || this == LOST;
    }
}
