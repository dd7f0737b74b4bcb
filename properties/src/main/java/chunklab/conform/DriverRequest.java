package chunklab.conform;

import chunklab.grid.ChunkPos;
import org.jspecify.annotations.Nullable;

/** One step of a {@link Dialogue}. Any of them can be left out, and what remains can still be asked and judged. */
sealed interface DriverRequest {
    default @Nullable ChunkPos chunk() {
        return null;
    }

    default boolean changes() {
        return this instanceof Write || this instanceof Delete;
    }

    /**
     * Closes the folder that is open, if one is, and opens this one.
     *
     * @param files what it holds from now on; null to leave it as it is
     */
    record Open(String folder, @Nullable GameFolder files) implements DriverRequest {}

    record Read(@Override ChunkPos chunk) implements DriverRequest {}

    record Write(MadeChunk content) implements DriverRequest {
        @Override
        public ChunkPos chunk() {
            return content.pos;
        }
    }

    record Delete(@Override ChunkPos chunk) implements DriverRequest {}

    record Flush() implements DriverRequest {}
}
