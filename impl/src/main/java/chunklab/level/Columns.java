package chunklab.level;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The loaded part of a store that has one small value for each chunk: its entities, or its points of interest.
 *
 * <p>A change to a column that is still being read waits for the read, so half a column never replaces a whole one on
 * disk. A released column stays until its last write has succeeded. An empty one is deleted from the disk, once.
 */
final class Columns<T> {
    interface Format<T> {
        T empty();

        /** On a worker. */
        T parse(ChunkPos chunk, CompoundTag tag) throws NbtException;

        /** A tag that later changes to the value do not reach; null if the value is empty. */
        @Nullable
        CompoundTag toTag(ChunkPos chunk, T value);
    }

    private final class Column {
        final ChunkPos chunk;
        final List<Predicate<T>> earlyEdits = new ArrayList<>(0);

        /** Always ends normally, on the server thread. With no value then, the read has failed. */
        CompletableFuture<Void> read = new CompletableFuture<>();

        @Nullable
        T value;

        @Nullable
        Throwable readFailure;

        boolean emptyOnDisk;
        boolean unsaved;
        int writesInFlight;

        Column(ChunkPos chunk) {
            this.chunk = chunk;
        }
    }

    private final Context context;
    private final GuardedStore store;
    private final Format<T> format;
    private final Map<ChunkPos, Column> loaded = new LinkedHashMap<>();
    private final Set<Column> released = new LinkedHashSet<>();

    /** Unsaved, less those whose write has failed: they wait for {@link #retryFailed()}. */
    private final Set<Column> toSave = new LinkedHashSet<>();

    private final Set<Column> failed = new LinkedHashSet<>();
    private int readsInFlight;

    Columns(Context context, GuardedStore store, Format<T> format) {
        this.context = context;
        this.store = store;
        this.format = format;
    }

    /** Keeps the column loaded until it is released. The future ends when the read does, however that went. */
    CompletableFuture<Void> prefetch(ChunkPos chunk) {
        return hold(chunk).read;
    }

    /** Applies the change now, or when the column has been read. It returns whether it changed anything. */
    void edit(ChunkPos chunk, Predicate<T> change) {
        Column column = hold(chunk);
        if (column.value == null) {
            column.earlyEdits.add(change);
        } else if (change.test(column.value)) {
            column.unsaved = true;
            toSave.add(column);
        }
    }

    /** Blocks, running chunk work, if the column has not been read yet. One that nobody holds is let go again. */
    T getOrLoad(ChunkPos chunk) throws IOException {
        boolean held = loaded.containsKey(chunk) && !released.contains(loaded.get(chunk));
        Column column = hold(chunk);
        if (!held) {
            released.add(column);
        }
        if (column.value == null && failed.remove(column)) {
            read(column);
        }
        context.server.runUntil(() -> column.read.isDone(), Long.MAX_VALUE, () -> false);
        if (column.value == null) {
            throw new IOException(requireNonNull(column.readFailure).getMessage(), column.readFailure);
        }
        return column.value;
    }

    void release(ChunkPos chunk) {
        Column column = loaded.get(chunk);
        if (column != null) {
            released.add(column);
        }
    }

    void save(ChunkPos chunk) {
        Column column = loaded.get(chunk);
        if (column != null && toSave.contains(column)) {
            save(column);
        }
    }

    void saveAll(BooleanSupplier hasTime) {
        while (!toSave.isEmpty() && hasTime.getAsBoolean()) {
            save(toSave.iterator().next());
        }
    }

    /** Saves the released columns, and forgets those that have nothing left to save. */
    void unloadReleased() {
        for (Iterator<Column> each = released.iterator(); each.hasNext(); ) {
            Column column = each.next();
            save(column.chunk);
            if (column.read.isDone() && !column.unsaved && column.earlyEdits.isEmpty() && column.writesInFlight == 0) {
                each.remove();
                failed.remove(column);
                loaded.remove(column.chunk);
            }
        }
    }

    void retryFailed() {
        for (Column column : failed) {
            if (column.value == null) {
                read(column);
            } else if (column.unsaved) {
                toSave.add(column);
            }
        }
        failed.clear();
    }

    boolean isReading() {
        return readsInFlight > 0;
    }

    int size() {
        return loaded.size();
    }

    /** Tells the store of changes that cannot be saved because their column could not be read. */
    void noteBlockedEdits() {
        for (Column column : failed) {
            if (column.readFailure != null && !column.earlyEdits.isEmpty()) {
                store.blockedBy(column.readFailure);
            }
        }
    }

    private Column hold(ChunkPos chunk) {
        Column column = loaded.get(chunk);
        if (column == null) {
            column = new Column(chunk);
            loaded.put(chunk, column);
            read(column);
        }
        released.remove(column);
        return column;
    }

    private void read(Column column) {
        readsInFlight++;
        column.read = new CompletableFuture<>();
        CompletableFuture<Optional<T>> saved =
                store.read(column.chunk, nbt -> format.parse(column.chunk, Nbt.read(nbt)));
        Futures.whenDone(saved, context.server, failure -> {
            readsInFlight--;
            column.readFailure = failure;
            if (failure != null) {
                failed.add(column);
            } else {
                T value = saved.join().orElseGet(format::empty);
                column.value = value;
                column.emptyOnDisk = saved.join().isEmpty();
                for (Predicate<T> change : column.earlyEdits) {
                    column.unsaved |= change.test(value);
                }
                column.earlyEdits.clear();
                if (column.unsaved) {
                    toSave.add(column);
                }
            }
            column.read.complete(null);
        });
    }

    private void save(Column column) {
        toSave.remove(column);
        column.unsaved = false;
        CompoundTag tag = format.toTag(column.chunk, requireNonNull(column.value));
        if (tag == null && column.emptyOnDisk) {
            return;
        }
        column.emptyOnDisk = tag == null;
        column.writesInFlight++;
        store.write(column.chunk, tag == null ? null : () -> tag, written -> {
            column.writesInFlight--;
            if (!written) {
                column.unsaved = true;
                column.emptyOnDisk = false;
                failed.add(column);
            }
        });
    }
}
