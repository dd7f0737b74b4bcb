package chunklab.level;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong without stopping the level.
 *
 * @param store {@code chunk}, {@code entities}, {@code poi} or {@code data}
 * @param chunk null if it concerns the whole store
 */
public record Failure(
        Operation operation, String store, @Nullable ChunkPos chunk, Throwable cause) {
    public enum Operation {
        READ,
        WRITE,
        GENERATE
    }

    @Override
    public String toString() {
        return "failed to " + operation.name().toLowerCase(Locale.ROOT) + " " + store
                + (chunk == null ? "" : " " + chunk) + ": "
                + Futures.describe(cause);
    }
}
