package chunklab.store;

import chunklab.disk.Disk;
import chunklab.disk.InUseException;
import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.DamagedChunkException;
import chunklab.region.Payload;
import chunklab.region.RegionFileStorage;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.store.PendingWrites.Content;
import chunklab.store.PendingWrites.Write;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The half of an {@link IOWorker} that runs on its lane: the files, the writes that wait for them, and the record of
 * those that failed.
 *
 * <p>The invariant: each chunk's latest store is pending, or written, or named in {@link #flush}'s answer. The property
 * is {@code synchronizeSucceedsOnlyWhenEveryEarlierStoreIsDurableOrReplaced}.
 */
final class StoreLane {
    private static final int BATCH_WORTH_A_COMMIT = 64;

    private final Path folder;
    private final StorageOptions options;
    private final Threads threads;
    private final boolean batched;
    private final Executor background;
    private final RegionFileStorage storage;
    private final PendingWrites pending = new PendingWrites();

    /** Chunks whose latest store has failed. */
    private final Map<ChunkPos, Throwable> failed = new LinkedHashMap<>();

    /** An Error, such as running out of memory, that left these records half changed. All later calls then fail. */
    private volatile @Nullable Throwable death;

    private int encoding;
    private int ready;

    StoreLane(Path folder, StorageOptions options, Threads threads, Executor background) {
        this.folder = folder;
        this.options = options;
        this.threads = threads;
        this.batched = options.writes() == WriteMode.BATCHED;
        this.storage = new RegionFileStorage(folder, options);
        this.background = task -> background.execute(() -> runOrDie(task));
    }

    /** The future completes when this or a later store of the chunk is written. */
    CompletableFuture<Void> store(ChunkPos chunk, CompletableFuture<Content> content) throws IOException {
        checkAlive();
        try {
            Write write = pending.put(chunk, content);
            encoding++;
            Futures.whenDone(content, failure -> handOver(write));
            return write.written();
        } catch (Error fatal) {
            die(fatal);
            throw fatal;
        }
    }

    CompletableFuture<Optional<Payload>> read(ChunkPos chunk) throws IOException {
        checkAlive();
        Write write = pending.get(chunk);
        try {
            return write != null
                    ? write.content().thenApply(Content::payload)
                    : CompletableFuture.completedFuture(
                            storage.file(chunk.region()).readPayload(chunk));
        } catch (IOException failure) {
            throw named(chunk, failure);
        }
    }

    void keepAside(ChunkPos chunk) throws IOException {
        try {
            storage.file(chunk.region()).keepAside(chunk);
        } catch (IOException failure) {
            throw named(chunk, failure);
        }
    }

    /** Ends when the writes that are pending now have, however they went. */
    CompletableFuture<?> afterPendingWrites() {
        return pending.allWritten().exceptionally(recorded -> null);
    }

    void claimFolder() throws IOException {
        storage.claimFolder();
    }

    /** Syncs what is written, and returns the chunks whose latest store is neither durable nor pending, with why. */
    Map<ChunkPos, Throwable> flush() throws IOException {
        return lostAfter(storage::flush);
    }

    /** Leaves nothing pending: a write whose content has not come by now fails. Returns what {@link #flush} does. */
    Map<ChunkPos, Throwable> close() throws IOException {
        return lostAfter(() -> {
            try (storage) {
                while (death == null && writeOldest()) {
                    // Each round is one batch.
                }
                IOException cause = new IOException(folder + ": a thread died with work for the store");
                pending.takeAll().forEach(write -> end(write, cause));
            }
        });
    }

    private Map<ChunkPos, Throwable> lostAfter(Closeable sync) throws IOException {
        Map<ChunkPos, Throwable> lost = new LinkedHashMap<>();
        try {
            sync.close();
        } catch (IOException someAreLost) {
            lost.putAll(storage.lostChunks());
        }
        checkAlive();
        lost.putAll(failed);
        return lost;
    }

    private void die(Throwable cause) {
        death = cause;
        pending.takeAll().forEach(write -> write.written().completeExceptionally(cause));
    }

    /** On the thread that made the content. If it cannot even tell the lane, the store's caller must still hear. */
    private void handOver(Write write) {
        try {
            background.execute(this::onContentReady);
        } catch (Error fatal) {
            death = fatal;
            write.written().completeExceptionally(fatal);
        }
    }

    private void runOrDie(Runnable task) {
        try {
            task.run();
        } catch (Error fatal) {
            death = fatal;
        }
        Throwable cause = death;
        if (cause != null) {
            die(cause);
        }
    }

    private void checkAlive() throws IOException {
        if (death != null) {
            throw new IOException(
                    folder + ": the store has stopped, and its latest writes may be lost: " + death, death);
        }
    }

    /** A commit costs two syncs however small it is, so a batch waits for chunks that are still being compressed. */
    private void onContentReady() {
        encoding--;
        if (!batched) {
            writeOldest();
        } else if (++ready == BATCH_WORTH_A_COMMIT || encoding == 0) {
            for (; ready > 0; ready--) {
                background.execute(this::writeOldest);
            }
        }
    }

    /** Says whether any write was ready. */
    private boolean writeOldest() {
        List<Write> taken = pending.takeReady(batched);
        List<Write> batch = new ArrayList<>();
        for (Write write : taken) {
            if (write.content().isCompletedExceptionally()) {
                Futures.whenDone(write.content(), failure -> end(write, failure));
            } else {
                batch.add(write);
            }
        }
        Function<RegionPos, @Nullable Throwable> failures = commit(batch);
        for (Write write : batch) {
            Throwable failure = failures.apply(write.chunk().region());
            end(write, failure instanceof IOException io ? named(write.chunk(), io) : failure);
        }
        return !taken.isEmpty();
    }

    /** Gives each region's failure, if it had one. */
    private Function<RegionPos, @Nullable Throwable> commit(List<Write> batch) {
        try {
            Map<RegionPos, Map<ChunkPos, Optional<Payload>>> changes = new LinkedHashMap<>();
            for (Write write : batch) {
                Content content = write.content().join();
                changes.computeIfAbsent(write.chunk().region(), region -> new LinkedHashMap<>())
                        .put(
                                write.chunk(),
                                content.compressLater() ? content.payload().map(this::compress) : content.payload());
            }
            return storage.commitTogether(changes, threads)::get;
        } catch (Throwable failure) {
            return region -> failure;
        }
    }

    private Payload compress(Payload bare) {
        return Payload.compress(bare.bytes(), options.compression(), options.engine());
    }

    private void end(Write write, @Nullable Throwable failure) {
        failed.compute(write.chunk(), (chunk, earlier) -> failure);
        Futures.settle(write.written(), failure);
    }

    private IOException named(ChunkPos chunk, IOException failure) {
        return failure instanceof DamagedChunkException || failure instanceof InUseException
                ? failure
                : new IOException(
                        folder.resolve(chunk.region().fileName()) + ": chunk " + chunk + ": " + Disk.reason(failure),
                        failure);
    }
}
