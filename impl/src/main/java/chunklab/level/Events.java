package chunklab.level;

import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStep;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one place that calls the {@link LevelListener}. What the listener throws is kept until the level has finished what
 * it was doing, so it can leave no change half made and no future unsettled.
 */
final class Events {
    private final LevelListener listener;
    private final Executor server;
    private @Nullable Throwable kept;
    private @Nullable Throwable rethrown;

    Events(LevelListener listener, Executor server) {
        this.listener = listener;
        this.server = server;
    }

    void tell(Consumer<LevelListener> event) {
        try {
            event.accept(listener);
        } catch (Throwable thrown) {
            keep(thrown);
        }
    }

    /** Part of the step, on its thread: what the listener throws fails the step. */
    void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        listener.onStep(chunk, step, generating);
    }

    /** From any thread. */
    void report(Failure.Operation operation, String store, @Nullable ChunkPos chunk, Throwable cause) {
        server.execute(() -> {
            // Running out of memory, say, is not something to carry on from. The game crashes here too.
            if (cause instanceof VirtualMachineError) {
                keep(cause);
            }
            tell(it -> it.onFailure(new Failure(operation, store, chunk, cause)));
        });
    }

    boolean hasKept() {
        return kept != null;
    }

    void rethrow() {
        Throwable thrown = kept;
        if (thrown != null) {
            kept = null;
            rethrown = thrown;
            if (thrown instanceof Error error) {
                throw error;
            }
            throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
        }
    }

    /** One that was just rethrown is not kept again: a caller's try-with-resources cannot add an exception to itself. */
    private void keep(Throwable thrown) {
        if (kept == null && !thrown.equals(rethrown)) {
            kept = thrown;
        }
    }
}
