package chunklab.level;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import chunklab.region.DamagedChunkException;
import chunklab.region.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * Reads from any of the stores, and gives the {@link SaveGuard}'s answer to a read that fails.
 *
 * @param mayReplace whether anything could be made in the place of what cannot be read
 */
record GuardedReader(SaveGuard guard, boolean mayReplace, Executor workers, Events events) {
    /** Sound data that a level cannot use. Under either guard, it is refused and left alone. */
    private static final class RefusedException extends IOException {
        private static final long serialVersionUID = 1L;

        RefusedException(Path file, ChunkPos chunk, IOException cause) {
            super(file + ": chunk " + chunk + ": " + cause.getMessage(), cause);
        }
    }

    /** The parser runs on a worker. Empty means that the position may be written afresh. */
    <T> CompletableFuture<Optional<T>> read(SaveLedger from, ChunkPos chunk, Futures.IOFunction<byte[], T> parser) {
        return guarded(from, chunk, readUnguarded(from, chunk, parser));
    }

    /** The same for a parser of tags that runs elsewhere. Only the NBT is read on a worker. */
    <T> CompletableFuture<Optional<T>> read(
            SaveLedger from, ChunkPos chunk, Executor executor, Futures.IOFunction<CompoundTag, T> parser) {
        return guarded(
                from, chunk, readUnguarded(from, chunk, Nbt::read).thenCompose(parsing(from, chunk, executor, parser)));
    }

    <T> CompletableFuture<Optional<T>> readUnguarded(
            SaveLedger from, ChunkPos chunk, Futures.IOFunction<byte[], T> parser) {
        return from.read(chunk, workers).thenCompose(parsing(from, chunk, workers, parser));
    }

    private <T> CompletableFuture<Optional<T>> guarded(
            SaveLedger from, ChunkPos chunk, CompletableFuture<Optional<T>> read) {
        return read.exceptionallyCompose(failure -> recover(from, chunk, Futures.causeOf(failure)));
    }

    private static <A, T> Function<Optional<A>, CompletableFuture<Optional<T>>> parsing(
            SaveLedger from, ChunkPos chunk, Executor executor, Futures.IOFunction<A, T> parser) {
        return saved -> saved.isEmpty()
                ? CompletableFuture.completedFuture(Optional.empty())
                : Futures.call(executor, () -> {
                    try {
                        return Optional.of(parser.apply(saved.get()));
                    } catch (NbtException | Fault.Found damage) {
                        throw new DamagedChunkException(from.store.fileOf(chunk), chunk, damage);
                    } catch (IOException unusable) {
                        throw new RefusedException(from.store.fileOf(chunk), chunk, unusable);
                    }
                });
    }

    /** The game, or a mod of it, may load what is past our limits or has a compression that we lack. */
    private static boolean mayBeSound(Throwable cause) {
        return cause instanceof RefusedException
                || (cause instanceof DamagedChunkException unread
                        && unread.fault().mayBeSound());
    }

    private <T> CompletableFuture<Optional<T>> recover(SaveLedger from, ChunkPos chunk, Throwable cause) {
        events.report(Failure.Operation.READ, from.name, chunk, cause);
        if (!mayReplace || cause instanceof Error || mayBeSound(cause)) {
            return CompletableFuture.failedFuture(cause);
        } else if (guard == SaveGuard.BEST_EFFORT) {
            return CompletableFuture.completedFuture(Optional.empty());
        } else if (!(cause instanceof DamagedChunkException)) {
            return CompletableFuture.failedFuture(cause);
        }
        return from.store
                .keepAside(chunk)
                .whenComplete((kept, failure) -> {
                    if (failure != null) {
                        events.report(Failure.Operation.WRITE, from.name, chunk, Futures.causeOf(failure));
                    }
                })
                .thenApply(kept -> Optional.empty());
    }
}
