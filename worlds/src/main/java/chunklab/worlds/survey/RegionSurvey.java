package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.store.ChunkDamage;
import java.nio.file.Path;
import java.util.List;

/**
 * Every entry of one region file, read and checked.
 *
 * @param chunks those that load. One of two that share a sector is among the damaged too.
 * @param unlisted chunks with no entry and yet a whole record; looked for only in a file without damage
 */
@Internal
public record RegionSurvey(
        Path file, long fileBytes, List<ChunkSummary> chunks, List<ChunkDamage> damaged, List<ChunkPos> unlisted) {}
