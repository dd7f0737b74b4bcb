package chunklab.generation;

/** The bodies of the steps. It is called from many threads at once, each time for a different chunk. */
@FunctionalInterface
public interface ChunkGenerator {
    /** A world of air. */
    ChunkGenerator VOID = region -> {};

    /**
     * Does the work of {@code region.step()} on {@code region.centre()}. Called for each step between EMPTY and FULL
     * that the chunk has not been through, and for the light steps of a chunk that was saved without valid light.
     * A chunk is saved as lit only if its LIGHT step has called {@link WorldGenRegion#setLight}.
     */
    void run(WorldGenRegion region);
}
