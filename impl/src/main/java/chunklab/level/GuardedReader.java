package chunklab.level;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.NbtException;
import chunklab.region.DamagedChunkException;
import chunklab.region.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Reads from one store, and gives the {@link SaveGuard}'s answer to a read that fails.
 *
 * @param mayReplace whether anything could be made in the place of what cannot be read
 */
record GuardedReader(SaveLedger ledger, SaveGuard guard, boolean mayReplace, Executor workers, Events events) {
    /** Sound data that a level cannot use. Under either guard, it is refused and left alone. */
    private static final class RefusedException extends IOException {
        private static final long serialVersionUID = 1L;

        RefusedException(Path file, ChunkPos chunk, IOException cause) {
            super(file + ": chunk " + chunk + ": " + cause.getMessage(), cause);
        }
    }

    /** The parser runs on a worker. Empty means that the position may be written afresh. */
    <T> CompletableFuture<Optional<T>> read(ChunkPos chunk, Futures.IOFunction<byte[], T> parser) {
        return guarded(chunk, readUnguarded(chunk, parser));
    }

    <T> CompletableFuture<Optional<T>> readUnguarded(ChunkPos chunk, Futures.IOFunction<byte[], T> parser) {
        return ledger.read(chunk, workers).thenCompose(nbt -> parse(chunk, nbt, workers, parser));
    }

    /** Tells damage, which names its file and chunk, from what is only refused. */
    <A, T> CompletableFuture<Optional<T>> parse(
            ChunkPos chunk, Optional<A> saved, Executor executor, Futures.IOFunction<A, T> parser) {
        if (saved.isEmpty()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return Futures.call(executor, () -> {
            try {
                return Optional.of(parser.apply(saved.get()));
            } catch (NbtException | Fault.Found damage) {
                throw new DamagedChunkException(ledger.store.fileOf(chunk), chunk, damage);
            } catch (IOException unusable) {
                throw new RefusedException(ledger.store.fileOf(chunk), chunk, unusable);
            }
        });
    }

    <T> CompletableFuture<Optional<T>> guarded(ChunkPos chunk, CompletableFuture<Optional<T>> read) {
        return read.exceptionallyCompose(failure -> recover(chunk, Futures.causeOf(failure)));
    }

    /** The game, or a mod of it, may load what is past our limits or has a compression that we lack. */
    private static boolean mayBeSound(Throwable cause) {
        return cause instanceof RefusedException
                || (cause instanceof DamagedChunkException unread
                        && unread.fault().mayBeSound());
    }

    private <T> CompletableFuture<Optional<T>> recover(ChunkPos chunk, Throwable cause) {
        events.report(Failure.Operation.READ, ledger.name, chunk, cause);
        if (!mayReplace || cause instanceof Error || mayBeSound(cause)) {
            return CompletableFuture.failedFuture(cause);
        } else if (guard == SaveGuard.BEST_EFFORT) {
            return CompletableFuture.completedFuture(Optional.empty());
        } else if (!(cause instanceof DamagedChunkException)) {
            return CompletableFuture.failedFuture(cause);
        }
        return ledger.store
                .keepAside(chunk)
                .whenComplete((unused, failure) -> {
                    if (failure != null) {
                        events.report(Failure.Operation.WRITE, ledger.name, chunk, Futures.causeOf(failure));
                    }
                })
                .thenApply(unused -> Optional.empty());
    }
}
