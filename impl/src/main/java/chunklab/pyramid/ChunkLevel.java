package chunklab.pyramid;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ticket levels, and what each allows. Lower is more loaded. A chunk at level {@code FULL + n} may get as far as a FULL
 * chunk needs its ring n to be, so the levels end where the pyramid's rings do.
 */
public final class ChunkLevel {
    public static final int FULL = 33;
    public static final int BLOCK_TICKING = FULL - 1;
    public static final int ENTITY_TICKING = FULL - 2;

    /** A block coordinate has 26 bits. */
    private static final int LAST_ADDRESSABLE_CHUNK = ((1 << 25) - 1) >> 4;

    private final List<ChunkStatus> aroundFull;

    ChunkLevel(ChunkPyramid generation) {
        this.aroundFull = generation.step(ChunkStatus.FULL).accumulatedDependencies();
    }

    /** The highest level at which a chunk still has a holder. */
    public int maxLevel() {
        return FULL + aroundFull.size() - 1;
    }

    /** How many queues a dispatcher needs: one for each level, and one for work whose chunk has lost its tickets. */
    public int bucketCount() {
        return maxLevel() + 2;
    }

    public int safetyMarginChunks() {
        return (RegionPos.SIDE + aroundFull.size() + 1) * 2;
    }

    public int maxChunkCoordinate() {
        return LAST_ADDRESSABLE_CHUNK - safetyMarginChunks();
    }

    /** Throws IllegalArgumentException unless every chunk within {@code reach} is inside the coordinate limit. */
    public void checkInsideWorld(ChunkPos chunk, int reach) {
        if (chunk.distanceTo(new ChunkPos(0, 0)) > maxChunkCoordinate() - reach) {
            throw new IllegalArgumentException("chunk " + chunk + " and the " + reach
                    + " rings around it must lie within the limit of " + maxChunkCoordinate() + " chunks");
        }
    }

    /** The highest status that a chunk at this level may reach; null if it has no holder. */
    public @Nullable ChunkStatus ceiling(int level) {
        if (level <= FULL) {
            return ChunkStatus.FULL;
        }
        return level > maxLevel() ? null : aroundFull.get(level - FULL);
    }

    public static FullChunkStatus fullStatus(int level) {
        if (level <= ENTITY_TICKING) {
            return FullChunkStatus.ENTITY_TICKING;
        } else if (level == BLOCK_TICKING) {
            return FullChunkStatus.BLOCK_TICKING;
        }
        return level == FULL ? FullChunkStatus.FULL : FullChunkStatus.INACCESSIBLE;
    }
}
