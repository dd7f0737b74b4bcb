package chunklab.pyramid;

import java.util.List;

/**
 * One row of a pyramid. Both lists are indexed by distance from the chunk, and hold the status needed there.
 *
 * @param directDependencies what the step itself may read
 * @param accumulatedDependencies the same, with all that those chunks need in turn
 * @param writeRadius how far from its chunk it may change blocks; -1 for not at all
 */
public record ChunkStep(
        ChunkStatus status,
        Venue venue,
        List<ChunkStatus> directDependencies,
        List<ChunkStatus> accumulatedDependencies,
        int writeRadius) {

    public ChunkStep {
        directDependencies = List.copyOf(directDependencies);
        accumulatedDependencies = List.copyOf(accumulatedDependencies);
    }

    /** Out to which ring the chunks must reach {@code earlier} before the centre can take this step. */
    public int accumulatedRadiusOf(ChunkStatus earlier) {
        return radiusOf(accumulatedDependencies, earlier);
    }

    /** The farthest distance at which the list still asks for {@code status}. */
    static int radiusOf(List<ChunkStatus> dependencies, ChunkStatus status) {
        int radius = 0;
        while (radius + 1 < dependencies.size() && dependencies.get(radius + 1).isOrAfter(status)) {
            radius++;
        }
        return radius;
    }
}
