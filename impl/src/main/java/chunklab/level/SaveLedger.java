package chunklab.level;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.store.IOWorker;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Knows what one store still owes the disk, and so what is safe to forget. Every change goes this way:
 *
 * <pre>
 *   dirty --write--> writing --> written --sync--> durable, and out of the ledger
 *                     ^    |        |
 *               retry |    v        v
 *                     '------ failed
 * </pre>
 *
 * <p>The invariant: from its write until it is durable, the ledger keeps a copy of the change. So a failed write or sync
 * is simply made again, even after the chunk has been unloaded, and a read gets the copy and not what a failed sync left
 * in the file. Only unsynced writes ever rest at "written", and at most {@link #MAX_UNSYNCED} do before a sync starts.
 * The property is {@code noEditIsLost}.
 */
final class SaveLedger {
    private static final int MAX_UNSYNCED = 512;

    /** One write. The encoder runs on a worker; null deletes the chunk. */
    private static final class Copy {
        final @Nullable Supplier<CompoundTag> encoder;
        boolean written;

        Copy(@Nullable Supplier<CompoundTag> encoder) {
            this.encoder = encoder;
        }
    }

    final String name;
    final IOWorker store;

    private final boolean writesAreDurable;
    private final Executor server;
    private final Events events;
    private final Set<ChunkPos> dirty = new LinkedHashSet<>();
    private final Map<ChunkPos, Copy> copies = new LinkedHashMap<>();
    private final Map<ChunkPos, Throwable> failed = new LinkedHashMap<>();
    private int writing;
    private int unsynced;
    private boolean syncing;

    SaveLedger(String name, IOWorker store, boolean writesAreDurable, Executor server, Events events) {
        this.name = name;
        this.store = store;
        this.writesAreDurable = writesAreDurable;
        this.server = server;
        this.events = events;
    }

    void markDirty(ChunkPos chunk) {
        dirty.add(chunk);
    }

    /** For a change that has turned out to need no write. */
    void markClean(ChunkPos chunk) {
        dirty.remove(chunk);
    }

    /** For a change that cannot be written yet, because a read has failed. It is dirty again at the next retry. */
    void markBlocked(ChunkPos chunk, Throwable cause) {
        dirty.remove(chunk);
        failed.put(chunk, cause);
    }

    /** Oldest first. */
    Set<ChunkPos> dirty() {
        return Collections.unmodifiableSet(dirty);
    }

    void write(ChunkPos chunk, @Nullable Supplier<CompoundTag> encoder) {
        send(chunk, encoder);
        markClean(chunk);
    }

    private void send(ChunkPos chunk, @Nullable Supplier<CompoundTag> encoder) {
        Copy copy = new Copy(encoder);
        copies.put(chunk, copy);
        failed.remove(chunk);
        CompletableFuture<Void> write =
                encoder == null ? store.delete(chunk) : store.store(chunk, () -> Nbt.write(encoder.get()));
        writing++;
        Futures.whenDone(write, server, failure -> {
            writing--;
            if (failure != null || writesAreDurable) {
                end(chunk, copy, failure);
            } else {
                copy.written = true;
                unsynced++;
                syncIfAtLeast(MAX_UNSYNCED);
            }
        });
    }

    private void syncIfAtLeast(int written) {
        if (syncing || unsynced < written) {
            return;
        }
        Map<ChunkPos, Copy> covered = new LinkedHashMap<>(copies);
        covered.entrySet().removeIf(entry -> !entry.getValue().written || failed.containsKey(entry.getKey()));
        CompletableFuture<Map<ChunkPos, Throwable>> lost = store.findLost();
        syncing = true;
        unsynced = 0;
        Futures.whenDone(lost, server, failure -> {
            syncing = false;
            covered.forEach((chunk, copy) ->
                    end(chunk, copy, failure != null ? failure : lost.join().get(chunk)));
            syncIfAtLeast(MAX_UNSYNCED);
        });
    }

    /** Records how a write or a sync ended, unless a newer copy of the chunk has replaced this one. */
    private void end(ChunkPos chunk, Copy copy, @Nullable Throwable failure) {
        if (failure == null) {
            copies.remove(chunk, copy);
        } else if (copy.equals(copies.get(chunk))) {
            failed.put(chunk, failure);
            events.report(Failure.Operation.WRITE, name, chunk, failure);
        }
    }

    void retryFailed() {
        for (ChunkPos chunk : List.copyOf(failed.keySet())) {
            Copy copy = copies.get(chunk);
            if (copy != null) {
                send(chunk, copy.encoder);
            } else {
                failed.remove(chunk);
                dirty.add(chunk);
            }
        }
    }

    /** The NBT of the chunk's latest write. It needs nothing more of the server thread to complete. */
    CompletableFuture<Optional<byte[]>> read(ChunkPos chunk, Executor workers) {
        Copy copy = copies.get(chunk);
        return copy == null
                ? store.load(chunk)
                : Futures.call(workers, () -> Optional.ofNullable(copy.encoder).map(it -> Nbt.write(it.get())));
    }

    /** Whether it has a change that no write is under way for. */
    boolean isUnsaved(ChunkPos chunk) {
        return dirty.contains(chunk) || failed.containsKey(chunk);
    }

    /** Whether the chunk may leave memory: its last change has been written. */
    boolean mayUnload(ChunkPos chunk) {
        Copy copy = copies.get(chunk);
        return !isUnsaved(chunk) && (copy == null || copy.written);
    }

    int writesInFlight() {
        return writing;
    }

    boolean isWaitingForDisk() {
        return writing > 0 || syncing;
    }

    /** Starts a sync once all else is written. True when everything is durable or has failed. */
    boolean settle() {
        if (dirty.isEmpty() && writing == 0) {
            syncIfAtLeast(1);
        }
        return dirty.isEmpty() && !isWaitingForDisk();
    }

    Collection<Throwable> failures() {
        return failed.values();
    }
}
