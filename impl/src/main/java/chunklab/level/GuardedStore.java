package chunklab.level;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import chunklab.region.DamagedChunkException;
import chunklab.store.IOWorker;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One of a level's three region stores, with the {@link SaveGuard}'s answer to a failed read, and failures reported. */
final class GuardedStore {
    final IOWorker worker;

    private final String name;
    private final Context context;
    private int writesInFlight;
    private @Nullable Throwable lastFailure;

    GuardedStore(StoreFolder.Kind kind, Context context) {
        this.name = kind == StoreFolder.Kind.CHUNKS ? "chunk" : kind.folderName();
        this.context = context;
        this.worker = new IOWorker(context.folder.resolve(kind.folderName()), context.options.storage, context.threads);
    }

    /** From any thread; the parser runs on a worker. Empty means that the position may be written afresh. */
    <T> CompletableFuture<Optional<T>> read(ChunkPos chunk, Futures.IOFunction<byte[], T> parser) {
        return worker.load(chunk)
                .thenCompose(nbt -> nbt.isEmpty()
                        ? CompletableFuture.completedFuture(Optional.<T>empty())
                        : Futures.call(context.threads.workers(), () -> Optional.of(parse(chunk, nbt.get(), parser))))
                .exceptionallyCompose(failure -> recover(chunk, Futures.causeOf(failure)));
    }

    /**
     * Writes the tag that {@code encoder} makes on a worker; null deletes the chunk. {@code onEnd} hears on the server
     * thread whether it was written.
     */
    void write(ChunkPos chunk, @Nullable Supplier<CompoundTag> encoder, Consumer<Boolean> onEnd) {
        writesInFlight++;
        CompletableFuture<Void> written =
                encoder == null ? worker.delete(chunk) : worker.store(chunk, () -> Nbt.write(encoder.get()));
        Futures.whenDone(written, context.server, failure -> {
            writesInFlight--;
            if (failure != null) {
                failed(Failure.Operation.WRITE, chunk, failure);
            }
            onEnd.accept(failure == null);
        });
    }

    int writesInFlight() {
        return writesInFlight;
    }

    /** Notes something that kept data from the disk, for the next {@link #takeFailure()}, and reports it. */
    void failed(Failure.Operation operation, @Nullable ChunkPos chunk, Throwable cause) {
        blockedBy(cause);
        context.report(operation, name, chunk, cause);
    }

    /** The same for a failed read that stands in the way of a write, which has been reported already. */
    void blockedBy(Throwable cause) {
        lastFailure = cause;
    }

    boolean hasFailure() {
        return lastFailure != null;
    }

    @Nullable
    Throwable takeFailure() {
        Throwable failure = lastFailure;
        lastFailure = null;
        return failure;
    }

    private <T> T parse(ChunkPos chunk, byte[] nbt, Futures.IOFunction<byte[], T> parser) throws IOException {
        try {
            return parser.apply(nbt);
        } catch (NbtException damage) {
            throw new DamagedChunkException(worker.fileOf(chunk), chunk, String.valueOf(damage.getMessage()));
        } catch (IOException unusable) {
            throw new IOException(worker.fileOf(chunk) + ": chunk " + chunk + ": " + unusable.getMessage(), unusable);
        }
    }

    private <T> CompletableFuture<Optional<T>> recover(ChunkPos chunk, Throwable cause) {
        context.report(Failure.Operation.READ, name, chunk, cause);
        if (context.options.guard == SaveGuard.BEST_EFFORT && !(cause instanceof Error)) {
            return CompletableFuture.completedFuture(Optional.empty());
        } else if (!(cause instanceof DamagedChunkException)) {
            return CompletableFuture.failedFuture(cause);
        }
        return worker.keepAside(chunk)
                .whenComplete((kept, failure) -> {
                    if (failure != null) {
                        context.report(Failure.Operation.WRITE, name, chunk, Futures.causeOf(failure));
                    }
                })
                .thenApply(kept -> Optional.empty());
    }
}
