package chunklab.crash.program;

import chunklab.grid.ChunkPos;
import org.jspecify.annotations.Nullable;

/**
 * What a chunk holds, however it is compressed.
 *
 * @param position where its own data says that it belongs, if it says
 */
record Version(long fingerprint, @Nullable ChunkPos position) {
    boolean belongsElsewhereThan(ChunkPos chunk) {
        return position != null && !position.equals(chunk);
    }
}
