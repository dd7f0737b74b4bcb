package chunklab.pyramid;

/** What a FULL chunk is used for. Each state needs one more ring of FULL chunks around it than the one before. */
public enum FullChunkStatus {
    INACCESSIBLE,
    FULL,
    BLOCK_TICKING,
    ENTITY_TICKING;

    public boolean isOrAfter(FullChunkStatus other) {
        return compareTo(other) >= 0;
    }
}
