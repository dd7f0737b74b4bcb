package chunklab.level;

import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.FullChunkStatus;
import org.jspecify.annotations.Nullable;

/**
 * Where one holder stands.
 *
 * @param reached the last step that has finished since it was loaded; null before EMPTY has
 * @param claims how many generation tasks hold it
 */
public record ChunkState(
        int ticketLevel, @Nullable ChunkStatus reached, FullChunkStatus fullStatus, int claims, boolean unsaved) {}
