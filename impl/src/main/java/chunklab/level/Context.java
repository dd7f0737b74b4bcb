package chunklab.level;

import chunklab.exec.ServerLoop;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What every part of a level shares: its folder, options, threads and inbox, and the way out for failures. */
final class Context {
    /** How long a failed read or write is left alone before a tick tries it again. */
    static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);

    final Path folder;
    final LevelOptions options;
    final LevelListener listener;
    final Threads threads;
    final ServerLoop server;

    Context(Path folder, LevelOptions options, Threads threads) {
        this.folder = folder;
        this.options = options;
        this.listener = options.listener;
        this.threads = threads;
        this.server = new ServerLoop(threads);
    }

    /** From any thread. */
    void report(Failure.Operation operation, String store, @Nullable ChunkPos chunk, Throwable cause) {
        server.execute(() -> {
            listener.onFailure(new Failure(operation, store, chunk, cause));
            // Running out of memory, say, is not something to carry on from. The game crashes here too.
            if (cause instanceof VirtualMachineError fatal) {
                throw fatal;
            }
        });
    }
}
