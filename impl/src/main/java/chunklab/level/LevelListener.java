package chunklab.level;

import chunklab.chunk.ChunkView;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.FullChunkStatus;

/**
 * Hears what a level does, on its server thread unless a method says otherwise. These calls come from the middle of the
 * level's work, so they may look at it, with {@link Level#stateOf} and {@link Level#stats}, but not change it or wait.
 *
 * <p>What one of them throws does not stop that work. It comes out of the next tick, idle, await, save, flush or close,
 * once that call has done its part. Only {@link #onStep} is different: it fails its step.
 */
public interface LevelListener {
    default void onFailure(Failure failure) {
        System.getLogger("chunklab").log(System.Logger.Level.ERROR, failure.toString());
    }

    /** A step read or wrote outside its write zone. */
    default void onWarning(String message) {
        System.getLogger("chunklab").log(System.Logger.Level.ERROR, message);
    }

    /** On the thread that runs the step, as it starts. {@code generating} is false for a step of loading. */
    default void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {}

    default void onFullStatusChange(ChunkPos chunk, FullChunkStatus status) {}

    /** The chunk has been copied, and its write is on its way. */
    default void onSave(ChunkView chunk, SaveMoment moment) {}

    /** The last moment at which {@link Level#stateOf} knows the chunk. */
    default void onUnload(ChunkPos chunk) {}
}
