package chunklab.store;

import chunklab.grid.ChunkPos;
import java.nio.file.Path;
import java.util.List;

/**
 * What the offline upgrader would do to one region. Sizes include its sidecars.
 *
 * @param keptCompression chunks that stay in a sidecar, and so cannot safely take another compression
 * @param notes why a region without damage is left alone, or what goes when it is rewritten
 * @param dataVersion the highest among its chunks
 * @param unlisted chunks with no entry and yet a whole record. They are destroyed if the region is rewritten.
 */
public record RegionPlan(
        Path file,
        boolean rewrite,
        int chunks,
        int changedChunks,
        long bytesBefore,
        long bytesAfter,
        int dataVersion,
        List<ChunkPos> keptCompression,
        List<ChunkDamage> damaged,
        List<String> notes,
        List<ChunkPos> unlisted) {
    RegionPlan withBytesAfter(long bytes) {
        return new RegionPlan(
                file,
                rewrite,
                chunks,
                changedChunks,
                bytesBefore,
                bytes,
                dataVersion,
                keptCompression,
                damaged,
                notes,
                unlisted);
    }
}
