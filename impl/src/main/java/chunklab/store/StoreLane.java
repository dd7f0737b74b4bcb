package chunklab.store;

import static java.util.Objects.requireNonNull;

import chunklab.disk.Disk;
import chunklab.disk.InUseException;
import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.DamagedChunkException;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.RegionFileStorage;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.store.PendingWrites.Content;
import chunklab.store.PendingWrites.Write;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    private static final int MOST_WRITES_TO_A_CHECK = 16;

    final RegionFileStorage files;
    final PendingWrites pending = new PendingWrites();
    private final Path folder;
    private final StorageOptions options;
    private final Threads threads;
    private final boolean batched;
    private final Executor background;

    /** Chunks whose latest store has failed, or may have been dropped by a failed sync. */
    private final Map<ChunkPos, Throwable> lost = new LinkedHashMap<>();

    /** An Error, such as running out of memory, that left these records half changed. All later calls then fail. */
    private volatile @Nullable Throwable death;

    /**
     * The regions that have been checked for other writers since the last store came. A check costs a quarter of one of
     * the game's synced writes, so writes that were waiting together share one, as those of a batch do.
     */
    private final Set<RegionPos> checked = new HashSet<>();

    private long commits;
    private int encoding;
    private int ready;

    StoreLane(Path folder, StorageOptions options, Threads threads, Executor background) {
        this.folder = folder;
        this.options = options;
        this.threads = threads;
        this.batched = options.writes() == WriteMode.BATCHED;
        this.files = new RegionFileStorage(folder, options, lost::putIfAbsent);
        this.background = task -> background.execute(() -> runOrDie(task));
    }

    /** The future completes when this or a later store of the chunk is written. */
    CompletableFuture<Void> store(ChunkPos chunk, CompletableFuture<Content> content) throws IOException {
        checkAlive();
        checked.clear();
        try {
            Write write = pending.put(chunk, content);
            encoding++;
            Futures.whenDone(content, failure -> handOver(write));
            return write.written();
        } catch (Error fatal) {
            death = fatal;
            pending.failAll(fatal);
            throw fatal;
        }
    }

    CompletableFuture<Optional<Payload>> read(ChunkPos chunk) throws IOException {
        checkAlive();
        Write write = pending.get(chunk);
        return write != null
                ? write.content().thenApply(Content::payload)
                : inFileOf(chunk, file -> file.readPayload(chunk));
    }

    <T> CompletableFuture<T> inFileOf(ChunkPos chunk, Futures.IOFunction<RegionFile, T> call) {
        try {
            return CompletableFuture.completedFuture(call.apply(files.file(chunk.region())));
        } catch (IOException failure) {
            return CompletableFuture.failedFuture(named(chunk, failure));
        }
    }

    /** Syncs what is written, and returns the chunks whose latest store is neither durable nor pending, with why. */
    Map<ChunkPos, Throwable> flush() throws IOException {
        files.flush();
        checkAlive();
        return new LinkedHashMap<>(lost);
    }

    /** Leaves nothing pending: a write whose content has not come by now fails. Returns what {@link #flush} does. */
    Map<ChunkPos, Throwable> close() throws IOException {
        try (files) {
            while (death == null && writeOldest()) {
                // Each round is one batch.
            }
            IOException cause = new IOException(folder + ": a thread died with work for the store");
            pending.failAll(cause).forEach(chunk -> lost.put(chunk, cause));
        }
        return flush();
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
        Optional.ofNullable(death).ifPresent(pending::failAll);
    }

    private void checkAlive() throws IOException {
        if (death != null) {
            throw new IOException(folder + ": the store has stopped, and its last writes may be lost: " + death, death);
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
        List<Write> batch = pending.takeReady(batched);
        Function<RegionPos, @Nullable CompletableFuture<?>> commits = commit(batch);
        for (Write write : batch) {
            if (write.content().isCompletedExceptionally()) {
                Futures.whenDone(write.content(), failure -> end(write, failure));
            } else {
                Futures.whenDone(
                        requireNonNull(commits.apply(write.chunk().region())),
                        failure -> end(write, failure instanceof IOException io ? named(write.chunk(), io) : failure));
            }
        }
        return !batch.isEmpty();
    }

    /** Gives how each region's commit has ended. */
    private Function<RegionPos, @Nullable CompletableFuture<?>> commit(List<Write> batch) {
        try {
            Map<RegionPos, Map<ChunkPos, Optional<Payload>>> changes = new LinkedHashMap<>();
            for (Write write : batch) {
                if (!write.content().isCompletedExceptionally()) {
                    Optional<Payload> payload = write.content().join().compressed(options);
                    changes.computeIfAbsent(write.chunk().region(), region -> new LinkedHashMap<>())
                            .put(write.chunk(), payload);
                }
            }
            if (batched || ++commits % MOST_WRITES_TO_A_CHECK == 0) {
                checked.clear();
            }
            Map<RegionPos, CompletableFuture<?>> results = files.commitTogether(changes, checked, threads);
            checked.addAll(changes.keySet());
            return results::get;
        } catch (Throwable failure) {
            return region -> CompletableFuture.failedFuture(failure);
        }
    }

    private void end(Write write, @Nullable Throwable failure) {
        lost.compute(write.chunk(), (chunk, earlier) -> failure);
        Futures.settle(write.written(), failure);
    }

    private IOException named(ChunkPos chunk, IOException failure) {
        String place = folder.resolve(chunk.region().fileName()) + ": chunk " + chunk + ": ";
        boolean isNamed = failure instanceof DamagedChunkException || failure instanceof InUseException;
        return isNamed ? failure : new IOException(place + Disk.reason(failure), failure);
    }
}
