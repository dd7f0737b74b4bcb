package chunklab.generation;

import chunklab.chunk.ChunkView;
import chunklab.chunk.LevelChunk;
import chunklab.chunk.ProtoChunk;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.concurrent.CompletableFuture;

/** What the pipeline needs from whoever owns the holders. */
public interface GeneratingChunkMap {
    /** On the server thread. Every chunk that a permitted request can reach has one. */
    GenerationChunkHolder holderAt(long chunkKey);

    /** The EMPTY step: the saved chunk, or an empty one. Called on any thread; reports its own failures. */
    CompletableFuture<ProtoChunk> load(ChunkPos chunk);

    /** The end of the FULL step, on the server thread: the chunk joins the world. */
    void onFull(LevelChunk chunk, boolean generated);

    /** On any thread, as a step starts. {@code generating} says which of the two pyramids it is from. */
    void onStep(ChunkPos chunk, ChunkStep step, boolean generating);

    /** On any thread. */
    default void onStructureStarts(ChunkView chunk) {}

    /** On any thread. */
    void onStepFailed(ChunkPos chunk, ChunkStatus status, Throwable cause);

    /** On any thread: a step has misbehaved in a way that the game only logs. */
    void onWarning(String message);
}
