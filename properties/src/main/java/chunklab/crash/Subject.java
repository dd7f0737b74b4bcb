package chunklab.crash;

import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.ManualThreads;
import chunklab.store.IOWorker;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The storage that the explorer puts through crashes.
 *
 * @param starter starts one process's store on a disk
 */
public record Subject(WriteMode mode, Function<StorageOptions, Store> starter) {
    /** The folder that a store must write to. */
    public static final Path FOLDER = Value.FOLDER;

    /** A store that does nothing until it is told to run, so that the explorer decides what shares a batch. */
    public interface Store {
        /** An empty payload deletes. */
        CompletableFuture<Void> write(ChunkPos chunk, Optional<Payload> payload);

        CompletableFuture<Void> flush();

        void runUntilIdle();
    }

    /** The library's own {@link IOWorker} and {@link RegionFile}. */
    public static Subject of(WriteMode mode) {
        return new Subject(mode, WorkerStore::new);
    }

    /** The same store, with something between it and the disk. */
    public Subject behind(UnaryOperator<Disk> layer) {
        return new Subject(mode, options -> starter.apply(options.with(layer.apply(options.disk()))));
    }

    /** The clock stands at zero: timestamps are never read, and would only multiply the states. */
    static StorageOptions options(WriteMode mode, Disk disk) {
        return new StorageOptions(Compression.NONE, DeflateEngine.JDK, mode, disk, () -> Instant.EPOCH);
    }

    private static final class WorkerStore implements Store {
        private final ManualThreads threads = new ManualThreads();
        private final IOWorker worker;

        WorkerStore(StorageOptions options) {
            this.worker = new IOWorker(FOLDER, options, threads);
        }

        @Override
        public CompletableFuture<Void> write(ChunkPos chunk, Optional<Payload> payload) {
            return payload.isPresent() ? worker.store(chunk, payload.get()) : worker.delete(chunk);
        }

        @Override
        public CompletableFuture<Void> flush() {
            return worker.synchronize();
        }

        @Override
        public void runUntilIdle() {
            threads.runAll();
        }
    }
}
