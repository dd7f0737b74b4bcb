package chunklab.store;

import chunklab.Internal;
import chunklab.disk.InUseException;
import chunklab.exec.Futures;
import chunklab.exec.PriorityConsecutiveExecutor;
import chunklab.exec.ServerLoop;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.region.Compression;
import chunklab.region.DamagedChunkException;
import chunklab.region.Payload;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.store.PendingWrites.Content;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * One folder of region files behind a lane. Any thread may call it, and only {@link #close()} blocks. So nothing limits
 * what waits to be written: a caller that may be faster than the disk waits for {@link #whenRoom()}.
 *
 * <p>The lane has three priorities. Calls run in the foreground, in order: a store only parks its data among the
 * pending writes, and a load looks there first, so a caller reads its own writes without a lock. Writing is background
 * work, so reads overtake it and repeated stores of a chunk become one write. Closing comes last of all.
 *
 * <p>With {@link WriteMode#BATCHED}, each background task commits all that is pending for up to 64 regions, side by side,
 * and compression runs on the workers. The game's two modes write one chunk at a time and compress on the lane, as the game does.
 *
 * <p>From its first write to a region until it is closed, a store is that region's one writer, and holds the lock of its
 * world. A store that comes second fails those writes, with {@link InUseException}.
 *
 * <p>Futures may complete on the lane, so what is chained to them must not block.
 */
public final class IOWorker implements Closeable {
    private final Path folder;
    private final StorageOptions options;
    private final Threads threads;
    private final Executor workers;
    private final boolean batched;
    private final Executor foreground;
    private final Executor shutdown;
    private final StoreLane lane;
    private final Backlog backlog = new Backlog();

    /** Held while a call joins the lane, so that each call is either ahead of the close or refused. */
    private final Object entrance = new Object();

    private boolean closing;

    /** Ends with the chunks that were not saved. */
    private final CompletableFuture<Map<ChunkPos, Throwable>> closed = new CompletableFuture<>();

    /** Touches nothing on the disk. The threads stay the caller's to close; after that, calls do their own work. */
    public IOWorker(Path folder, StorageOptions options, Threads threads) {
        this.folder = folder;
        this.options = options;
        this.threads = threads;
        this.workers = Futures.orCaller(threads.workers());
        this.batched = options.writes() == WriteMode.BATCHED;
        PriorityConsecutiveExecutor priorities = new PriorityConsecutiveExecutor(threads.io(), 3);
        this.foreground = priorities.at(0);
        this.lane = new StoreLane(folder, options, threads, priorities.at(1));
        this.shutdown = priorities.at(2);
    }

    /**
     * Stores a chunk's NBT, which must not change afterwards. The future completes when this or a later store of the
     * chunk is written, which means durable in every mode but {@link WriteMode#UNSYNCED}.
     */
    public CompletableFuture<Void> store(ChunkPos chunk, byte[] nbt) {
        return store(chunk, Futures.call(batched ? workers : Runnable::run, () -> content(nbt)), nbt.length);
    }

    /** Takes the store's place in line now, and runs {@code encoder} for its NBT on a worker. */
    public CompletableFuture<Void> store(ChunkPos chunk, Supplier<byte[]> encoder) {
        return store(chunk, Futures.call(workers, () -> content(encoder.get())), 0);
    }

    /** Stores a chunk that is compressed already. */
    public CompletableFuture<Void> store(ChunkPos chunk, Payload payload) {
        Content content = new Content(Optional.of(payload), false);
        return store(chunk, CompletableFuture.completedFuture(content), content.bytes());
    }

    public CompletableFuture<Void> delete(ChunkPos chunk) {
        return store(chunk, CompletableFuture.completedFuture(new Content(Optional.empty(), false)), 0);
    }

    /**
     * Completes when the stores that have not ended are fewer than 1,024, and hold less than 32 MiB. Waiting for this
     * before each store bounds a writer's memory. What an encoder will make is not known, so such stores count by number.
     */
    public CompletableFuture<Void> whenRoom() {
        return backlog.whenRoom();
    }

    /** The NBT of the chunk's latest store, in a new array. Damage fails the future with DamagedChunkException. */
    public CompletableFuture<Optional<byte[]>> load(ChunkPos chunk) {
        return load(chunk, Arrays::copyOf);
    }

    /** The same through a parser such as {@code Nbt::read}, which runs where decompression does. */
    public <T> CompletableFuture<Optional<T>> load(ChunkPos chunk, Payload.Parser<T> parser) {
        return onLane(it -> it.read(chunk)
                .thenCompose(payload -> payload.isEmpty()
                        ? CompletableFuture.completedFuture(Optional.empty())
                        : Futures.call(batched ? workers : Runnable::run, () -> parse(chunk, payload.get(), parser))));
    }

    /** A few fields of a chunk, without building the rest. */
    public CompletableFuture<Optional<CompoundTag>> scan(ChunkPos chunk, NbtScan fields) {
        return load(chunk, fields::read);
    }

    /** Copies what the disk holds for a chunk, readable or not, into the folder {@code unreadable} of this store. */
    @Internal
    public CompletableFuture<Path> keepAside(ChunkPos chunk) {
        return onLane(it -> it.inFileOf(chunk, file -> file.keepAside(chunk)));
    }

    /**
     * Completes when every earlier store is durable, or has been replaced by one that is. After a store or a sync has
     * failed, this fails too, until the chunks concerned are stored again. {@link #findLost()} says which they are.
     */
    public CompletableFuture<Void> synchronize() {
        return findLost()
                .thenCompose(lost -> lost.isEmpty()
                        ? CompletableFuture.completedFuture(null)
                        : CompletableFuture.failedFuture(notSaved(lost)));
    }

    /** Synchronizes, and gives the chunks whose latest earlier store is not durable even so, each with the cause. */
    public CompletableFuture<Map<ChunkPos, Throwable>> findLost() {
        synchronized (entrance) {
            return closing
                    ? closed.copy()
                    : afterPendingWrites().thenApplyAsync(Futures.io(unused -> lane.flush()), foreground);
        }
    }

    /**
     * Finishes every pending write, flushes, and closes the files. Throws where {@link #synchronize()} would fail, and
     * fails what a dead thread has left pending. Once it has ended, calling it again does nothing.
     */
    @Override
    public void close() throws IOException {
        CompletableFuture<?> written;
        synchronized (entrance) {
            if (closed.isDone()) {
                return;
            }
            closing = true;
            written = afterPendingWrites();
        }
        // However this wait ends, the lane's close accounts for every write.
        new ServerLoop(threads).runWhileBusy(written, () -> false);
        Map<ChunkPos, Throwable> lost = threads.await(
                closed.completeAsync(() -> Futures.io(StoreLane::close).apply(lane), shutdown));
        if (!lost.isEmpty()) {
            throw notSaved(lost);
        }
    }

    /** Becomes the one writer of the whole folder now, for a caller that keeps what it has read. */
    @Internal
    public void claimFolder() throws IOException {
        lane.files.writer.claimFolders(List.of(folder));
    }

    @Internal
    public Path fileOf(ChunkPos chunk) {
        return folder.resolve(chunk.region().fileName());
    }

    private Content content(byte[] nbt) {
        Compression now = batched ? options.compression() : Compression.NONE;
        return new Content(Optional.of(Payload.compress(nbt, now, options.engine())), !batched);
    }

    private CompletableFuture<Void> store(ChunkPos chunk, CompletableFuture<Content> content, int bytes) {
        CompletableFuture<Void> written = onLane(it -> it.store(chunk, content));
        backlog.add(bytes);
        Futures.whenDone(written, failure -> backlog.remove(bytes));
        return written;
    }

    private <T> Optional<T> parse(ChunkPos chunk, Payload payload, Payload.Parser<T> parser) throws IOException {
        try {
            return Optional.of(payload.parse(options.engine(), parser));
        } catch (IOException damage) {
            throw new DamagedChunkException(fileOf(chunk), chunk, damage);
        }
    }

    private CompletableFuture<?> afterPendingWrites() {
        return CompletableFuture.completedFuture(lane).thenComposeAsync(it -> it.pending.allEnded(), foreground);
    }

    private <T> CompletableFuture<T> onLane(Futures.IOFunction<StoreLane, CompletableFuture<T>> call) {
        synchronized (entrance) {
            return closing
                    ? CompletableFuture.failedFuture(new IOException(folder + ": the store is closed"))
                    : CompletableFuture.completedFuture(lane).thenComposeAsync(Futures.io(call), foreground);
        }
    }

    private static IOException notSaved(Map<ChunkPos, Throwable> lost) {
        Map.Entry<ChunkPos, Throwable> first = lost.entrySet().iterator().next();
        String others = lost.size() == 1 ? " is" : " and " + (lost.size() - 1) + " more are";
        return new IOException(
                "chunk " + first.getKey() + others + " not saved: " + Futures.describe(first.getValue()),
                first.getValue());
    }
}
