package chunklab.generation;

import chunklab.Internal;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkView;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.concurrent.CompletableFuture;

/** What the pipeline needs from whoever owns the holders. */
@Internal
public interface GeneratingChunkMap {
    /** On the server thread. There must be a holder wherever a request within its ceiling can reach. */
    GenerationChunkHolder holderAt(long chunkKey);

    /** The EMPTY step: the saved chunk, or an empty one. Called on any thread; reports its own failures. */
    CompletableFuture<ChunkAccess> load(ChunkPos chunk);

    /** The end of the FULL step, on the server thread: the chunk joins the world. */
    void onFull(ChunkAccess chunk, boolean generated);

    /** On any thread, as a step starts. {@code generating} is false for a step of the loading pyramid. */
    void onStep(ChunkPos chunk, ChunkStep step, boolean generating);

    /** On any thread, once a chunk knows its structure starts, generated or loaded. A level posts them to its server thread. */
    default void onStructureStarts(ChunkView chunk) {}

    /** On any thread. */
    void onStepFailed(ChunkPos chunk, ChunkStatus status, Throwable cause);

    /** On any thread: a step has read or written blocks beyond its write radius. The game only logs that. */
    void onWarning(String message);
}
