package chunklab.store;

import chunklab.grid.ChunkPos;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the offline upgrader would do to one region. Sizes include its sidecars.
 *
 * @param keptCompression chunks that stay in a sidecar, and so cannot safely take another compression
 * @param leftAloneBecause why a region without damage is not touched, if there is more to say than "nothing changes"
 * @param dataVersion the highest among its chunks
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
        List<RegionSurvey.Damage> damaged,
        Optional<String> leftAloneBecause) {}
