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
        List<String> notes) {}
