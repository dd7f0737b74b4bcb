package chunklab.level;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.exec.Futures;
import chunklab.exec.ServerLoop;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A store that has one small value for each chunk, called its column: its entities, or its points of interest.
 *
 * <p>A change to a column that is still being read waits for the read, so half a column never replaces a whole one on
 * disk. An empty one is deleted from the disk, once.
 */
abstract class ColumnStorage<T> {
    /** The tag is kept for its DataVersion, and for whatever else is not modelled. */
    private record Saved<T>(CompoundTag tag, T value) {}

    private final class Column {
        final List<Predicate<T>> earlyEdits = new ArrayList<>(0);

        /** Ends normally, on the server thread, with either {@code saved} or {@code readFailure} set. */
        CompletableFuture<Void> read = new CompletableFuture<>();

        @Nullable
        Saved<T> saved;

        @Nullable
        Throwable readFailure;

        boolean emptyOnDisk;
        int chunkDataVersion;
    }

    final SaveLedger ledger;

    private final GuardedReader reader;
    private final ServerLoop server;
    private final Executor parser;
    private final Map<ChunkPos, Column> columns = new HashMap<>();
    private final Set<ChunkPos> released = new LinkedHashSet<>();

    /** {@code parser} runs {@link #parse}, once a worker has read the NBT. */
    ColumnStorage(GuardedReader reader, ServerLoop server, Executor parser) {
        this.parser = parser;
        this.ledger = reader.ledger();
        this.reader = reader;
        this.server = server;
    }

    abstract T empty();

    abstract T parse(ChunkPos chunk, CompoundTag tag) throws IOException;

    /** Puts the value into the tag, so that later changes do not reach it. Returns false if the value is empty. */
    abstract boolean encode(ChunkPos chunk, T value, CompoundTag into);

    /** Keeps the column loaded until it is released. The future ends when the read does, however that went. */
    CompletableFuture<Void> prefetch(ChunkPos chunk) {
        return hold(chunk).read;
    }

    /** Applies the change now, or when the column has been read. The change says whether it changed anything. */
    void edit(ChunkAccess chunk, Predicate<T> change) {
        Column column = hold(chunk.pos());
        column.chunkDataVersion = chunk.dataVersion();
        if (column.saved == null) {
            column.earlyEdits.add(change);
        }
        if ((column.saved == null || change.test(column.saved.value())) && reader.mayReplace()) {
            ledger.markDirty(chunk.pos());
        }
    }

    /** Blocks, running chunk work, if the column has not been read yet. One that nobody holds is let go again. */
    T getOrLoad(ChunkPos chunk) throws IOException {
        boolean held = columns.containsKey(chunk) && !released.contains(chunk);
        Column column = hold(chunk);
        if (!held) {
            released.add(chunk);
        }
        if (column.readFailure != null) {
            read(chunk, column);
        }
        if (!server.runWhileBusy(column.read, () -> false)) {
            throw new IOException("a thread died while it read the " + ledger.name + " of chunk " + chunk);
        } else if (column.saved == null) {
            throw new IOException(requireNonNull(column.readFailure).getMessage(), column.readFailure);
        }
        return column.saved.value();
    }

    void release(ChunkPos chunk) {
        if (columns.containsKey(chunk)) {
            released.add(chunk);
        }
    }

    void saveAll(BooleanSupplier hasTime) {
        List.copyOf(ledger.dirty()).stream()
                .takeWhile(chunk -> hasTime.getAsBoolean())
                .forEach(this::save);
    }

    void save(ChunkPos chunk) {
        Column column = columns.get(chunk);
        if (column == null || !ledger.dirty().contains(chunk)) {
            return;
        } else if (column.saved == null) {
            if (column.readFailure != null) {
                read(chunk, column);
            }
            return;
        }
        // A new column is in the format of its chunk's game, and an old one is not upgraded by being saved.
        CompoundTag tag = new CompoundTag().putInt("DataVersion", column.chunkDataVersion);
        column.saved.tag().forEach(tag::put);
        boolean empty = !encode(chunk, column.saved.value(), tag);
        if (empty && column.emptyOnDisk) {
            ledger.markClean(chunk);
        } else {
            ledger.write(chunk, empty ? null : () -> tag);
        }
        column.emptyOnDisk = empty;
    }

    /** Saves the released columns, and forgets those that have been written. */
    void unloadReleased() {
        released.removeIf(chunk -> {
            save(chunk);
            return requireNonNull(columns.get(chunk)).read.isDone()
                    && ledger.mayUnload(chunk)
                    && columns.remove(chunk) != null;
        });
    }

    int size() {
        return columns.size();
    }

    private Column hold(ChunkPos chunk) {
        released.remove(chunk);
        return columns.computeIfAbsent(chunk, unused -> read(chunk, new Column()));
    }

    private Column read(ChunkPos chunk, Column column) {
        column.read = new CompletableFuture<>();
        column.readFailure = null;
        Futures.IOFunction<CompoundTag, Saved<T>> toSaved =
                tag -> new Saved<>(tag, ChunkSnapshot.ifKnownLayout(tag, known -> parse(chunk, known)));
        CompletableFuture<Optional<Saved<T>>> found = reader.guarded(
                chunk,
                reader.readUnguarded(chunk, Nbt::read).thenCompose(tag -> reader.parse(chunk, tag, parser, toSaved)));
        Futures.whenDone(found, server, failure -> {
            column.readFailure = failure;
            if (failure == null) {
                column.saved = found.join().orElseGet(() -> new Saved<>(new CompoundTag(), empty()));
                column.emptyOnDisk = found.join().isEmpty();
                for (Predicate<T> change : column.earlyEdits) {
                    boolean unused = change.test(column.saved.value());
                }
                column.earlyEdits.clear();
            } else if (ledger.dirty().contains(chunk)) {
                ledger.markBlocked(chunk, failure);
            }
            column.read.complete(null);
        });
        return column;
    }
}
