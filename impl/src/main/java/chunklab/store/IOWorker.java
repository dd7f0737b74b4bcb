package chunklab.store;

import chunklab.disk.Disk;
import chunklab.exec.Futures;
import chunklab.exec.PriorityConsecutiveExecutor;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.region.Compression;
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
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * One folder of region files behind a lane. Any thread may call it, and only {@link #close()} blocks.
 *
 * <p>The lane has three priorities. Calls run in the foreground, in order: a store only parks its data among the
 * pending writes, and a load looks there first, so a caller reads its own writes without a lock. Writing is background
 * work, so reads overtake it and repeated stores of a chunk become one write. Closing comes last of all.
 *
 * <p>With {@link WriteMode#BATCHED}, each background task commits all that is pending for one region, and compression
 * runs on the workers. The game's two modes write one chunk at a time and compress on the lane, as the game does.
 *
 * <p>Futures may complete on the lane, so what is chained to them must not block.
 */
public final class IOWorker implements Closeable {
    private static final int BATCH_WORTH_A_COMMIT = 64;

    private final Path folder;
    private final StorageOptions options;
    private final Threads threads;
    private final boolean batched;
    private final Executor foreground;
    private final Executor background;
    private final Executor shutdown;
    private final AtomicBoolean closed = new AtomicBoolean();

    // These belong to the lane.
    private final RegionFileStorage storage;
    private final PendingWrites pending = new PendingWrites();
    private boolean draining;
    private int encoding;
    private int ready;

    /** Touches nothing on the disk. The threads stay the caller's to close. */
    public IOWorker(Path folder, StorageOptions options, Threads threads) {
        this.folder = folder;
        this.options = options;
        this.threads = threads;
        this.batched = options.writes() == WriteMode.BATCHED;
        this.storage = new RegionFileStorage(folder, options);
        PriorityConsecutiveExecutor lane = new PriorityConsecutiveExecutor(threads.io(), 3);
        this.foreground = lane.at(0);
        this.background = lane.at(1);
        this.shutdown = lane.at(2);
    }

    /**
     * Stores a chunk's NBT, which must not change afterwards. The future completes when this or a later store of the
     * chunk is written, which means durable in every mode but {@link WriteMode#UNSYNCED}.
     */
    public CompletableFuture<Void> store(ChunkPos chunk, byte[] nbt) {
        return store(chunk, batched ? Futures.call(threads.workers(), () -> content(nbt)) : uncompressed(nbt));
    }

    /** Takes the store's place in line now, and runs {@code encoder} for its NBT on a worker. */
    public CompletableFuture<Void> store(ChunkPos chunk, Supplier<byte[]> encoder) {
        return store(chunk, Futures.call(threads.workers(), () -> content(encoder.get())));
    }

    /** Stores a chunk that is compressed already. */
    public CompletableFuture<Void> store(ChunkPos chunk, Payload payload) {
        return store(chunk, CompletableFuture.completedFuture(new Content(Optional.of(payload), false)));
    }

    public CompletableFuture<Void> delete(ChunkPos chunk) {
        return store(chunk, CompletableFuture.completedFuture(new Content(Optional.empty(), false)));
    }

    /** The NBT of the chunk's latest store, in a new array. Damage fails the future with DamagedChunkException. */
    public CompletableFuture<Optional<byte[]>> load(ChunkPos chunk) {
        return load(chunk, Arrays::copyOf);
    }

    /** A few fields of a chunk, without building the rest. */
    public CompletableFuture<Optional<CompoundTag>> scan(ChunkPos chunk, NbtScan fields) {
        return load(chunk, fields::read);
    }

    /** Copies what the disk holds for a chunk, readable or not, into the folder {@code unreadable} of this store. */
    public CompletableFuture<Void> keepAside(ChunkPos chunk) {
        return onLane(chunk, () -> {
            storage.file(chunk.region()).keepAside(chunk);
            return CompletableFuture.completedFuture(null);
        });
    }

    /** Completes when every earlier store is durable, and fails if a pending one or the flush does. */
    public CompletableFuture<Void> synchronize() {
        return afterPendingWrites(foreground, false);
    }

    /** Finishes every pending write, flushes, and closes the files. Throws if any of that failed. */
    @Override
    public void close() throws IOException {
        if (closed.compareAndSet(false, true)) {
            threads.await(afterPendingWrites(shutdown, true));
        }
    }

    public Path fileOf(ChunkPos chunk) {
        return folder.resolve(chunk.region().fileName());
    }

    private CompletableFuture<Content> uncompressed(byte[] nbt) {
        return Futures.call(Runnable::run, () -> content(nbt));
    }

    private Content content(byte[] nbt) {
        Compression now = batched ? options.compression() : Compression.NONE;
        return new Content(Optional.of(Payload.compress(nbt, now, options.engine())), !batched);
    }

    private CompletableFuture<Void> store(ChunkPos chunk, CompletableFuture<Content> content) {
        return onLane(chunk, () -> {
            Write write = pending.put(chunk, content);
            encoding++;
            Futures.whenDone(content, background, failure -> onContentReady());
            return write.written();
        });
    }

    /** The same through a parser such as {@code Nbt::read}, which runs where decompression does. */
    public <T> CompletableFuture<Optional<T>> load(ChunkPos chunk, Payload.Parser<T> parser) {
        return onLane(chunk, () -> {
            Write write = pending.get(chunk);
            CompletableFuture<Optional<Payload>> stored = write != null
                    ? write.content().thenApply(Content::payload)
                    : CompletableFuture.completedFuture(
                            storage.file(chunk.region()).readPayload(chunk));
            return stored.thenCompose(payload -> payload.isEmpty()
                    ? CompletableFuture.completedFuture(Optional.empty())
                    : Futures.call(batched ? threads.workers() : Runnable::run, () -> {
                        try {
                            return Optional.of(payload.get().parse(options.engine(), parser));
                        } catch (IOException damage) {
                            throw new DamagedChunkException(fileOf(chunk), chunk, String.valueOf(damage.getMessage()));
                        }
                    }));
        });
    }

    /** A commit costs two syncs however small it is, so a batch waits for company that is already on the workers. */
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

    private void writeOldest() {
        List<Write> batch = pending.takeReady(batched);
        if (batch.isEmpty()) {
            return;
        }
        try {
            Map<ChunkPos, Optional<Payload>> changes = new LinkedHashMap<>();
            for (Write write : batch) {
                Content content = write.content().join();
                changes.put(
                        write.chunk(),
                        content.compressLater()
                                ? content.payload()
                                        .map(bare ->
                                                Payload.compress(bare.bytes(), options.compression(), options.engine()))
                                : content.payload());
            }
            storage.commit(batch.get(0).chunk().region(), changes);
            batch.forEach(write -> write.written().complete(null));
        } catch (Throwable failure) {
            batch.forEach(write -> write.written().completeExceptionally(named(write.chunk(), failure)));
        }
    }

    private CompletableFuture<Void> afterPendingWrites(Executor priority, boolean close) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        foreground.execute(() -> {
            draining |= close;
            Futures.whenDone(pending.allWritten(), priority, writeFailure -> {
                try {
                    if (close) {
                        storage.close();
                    } else {
                        storage.flush();
                    }
                    Futures.settle(done, writeFailure);
                } catch (Throwable failure) {
                    done.completeExceptionally(failure);
                }
            });
        });
        return done;
    }

    private <T> CompletableFuture<T> onLane(ChunkPos chunk, Callable<CompletableFuture<T>> work) {
        if (closed.get()) {
            return CompletableFuture.failedFuture(closedStore());
        }
        return CompletableFuture.completedFuture(work)
                .thenComposeAsync(
                        call -> {
                            try {
                                // A call that raced with close() may reach the lane after it.
                                return draining ? CompletableFuture.<T>failedFuture(closedStore()) : call.call();
                            } catch (Exception failure) {
                                return CompletableFuture.<T>failedFuture(named(chunk, failure));
                            }
                        },
                        foreground);
    }

    private IOException closedStore() {
        return new IOException(folder + ": the store is closed");
    }

    private Throwable named(ChunkPos chunk, Throwable failure) {
        return failure instanceof IOException disk && !(failure instanceof DamagedChunkException)
                ? new IOException(fileOf(chunk) + ": chunk " + chunk + ": " + Disk.reason(disk), failure)
                : failure;
    }
}
