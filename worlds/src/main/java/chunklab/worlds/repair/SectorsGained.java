package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.util.Optional;

/**
 * How many sectors a region's chunks have gained since the backup, measured on those that both still have. The lost ones
 * will have grown alike, so their old versions fill less than the gap that they left.
 */
record SectorsGained(int sampled, double mean, double variance) {
    /** Fewer say too little of the others, and then no growth is assumed. */
    private static final int FEWEST_SAMPLED = 30;

    private static final int STANDARD_ERRORS = 2;

    static SectorsGained since(RegionSource backup, RegionSource world) throws IOException {
        int sampled = 0;
        double sum = 0;
        double squares = 0;
        for (ChunkPos chunk : ChunkSet.all(world.evidence().pos())) {
            Optional<Copy> now = world.best(chunk);
            Optional<Copy> then = now.isPresent() ? backup.best(chunk) : Optional.empty();
            if (now.isPresent() && then.isPresent()) {
                int gained = now.get().sectors() - then.get().sectors();
                sampled++;
                sum += gained;
                squares += gained * gained;
            }
        }
        double mean = sum / Math.max(1, sampled);
        return new SectorsGained(sampled, mean, Math.max(0, squares / Math.max(1, sampled) - mean * mean));
    }

    /** The most sectors that so many other chunks are likely to have gained. */
    int mostOf(int chunks) {
        if (sampled < FEWEST_SAMPLED) {
            return 0;
        }
        double error = Math.sqrt(variance * chunks * (1 + (double) chunks / sampled));
        return (int) Math.max(0, chunks * mean + STANDARD_ERRORS * error);
    }
}
