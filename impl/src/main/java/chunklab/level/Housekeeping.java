package chunklab.level;

import chunklab.exec.Futures;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The storage work of a tick, and the flush that does all of it at once. */
final class Housekeeping {

    final AutosaveTimer timer = new AutosaveTimer();
    boolean noSave;

    private final Context context;
    private final ChunkMap map;
    private final Stores stores;
    private final List<Columns<?>> columns;
    private long lastRetryNanos;

    Housekeeping(Context context, ChunkMap map, Stores stores) {
        this.context = context;
        this.map = map;
        this.stores = stores;
        this.columns = List.of(stores.poi.columns, stores.entities.columns);
        this.lastRetryNanos = context.threads.nanoTime();
    }

    /** Never waits for the disk, except for the guard's read of a position that it has forgotten. */
    void tick(BooleanSupplier hasTime) {
        long now = context.threads.nanoTime();
        if (now - lastRetryNanos >= Context.RETRY_NANOS) {
            lastRetryNanos = now;
            retryFailed();
        }
        stores.poi.columns.saveAll(hasTime);
        if (!noSave) {
            map.unloader.process(hasTime);
            stores.saver.sweep(hasTime);
        }
        columns.forEach(Columns::unloadReleased);
        if (timer.tick(now) && !noSave) {
            save();
        }
    }

    void save() {
        stores.saver.autosave(map.holders());
        columns.forEach(store -> store.saveAll(() -> true));
        Futures.whenDone(stores.data.scheduleSave(), failure -> {
            if (failure != null) {
                context.report(Failure.Operation.WRITE, "data", null, failure);
            }
        });
    }

    /** Tries everything once, what failed earlier included, and throws if anything is not on disk at the end. */
    void flush() throws IOException {
        settle();
        stores.regionStores.forEach(GuardedStore::takeFailure);
        retryFailed();

        // Waiting for one chunk runs chunk work, which can finish others.
        while (!stores.chunks.hasFailure() && !stores.saver.unsavedFullChunks().isEmpty()) {
            for (ChunkHolder holder : stores.saver.unsavedFullChunks()) {
                runUntil(holder::isReadyForSaving);
                stores.saver.save(holder, SaveMoment.FLUSH);
            }
        }
        // The first round writes, and the second lets go of what was written.
        for (int round = 0; round < 2; round++) {
            settle();
            columns.forEach(store -> store.saveAll(() -> true));
            map.unloader.process(() -> true);
            columns.forEach(Columns::unloadReleased);
        }
        settle();
        columns.forEach(Columns::noteBlockedEdits);
        synchronize();
    }

    private void synchronize() throws IOException {
        Throwable first = failureOf(stores.data.scheduleSave());
        if (first != null) {
            context.report(Failure.Operation.WRITE, "data", null, first);
        }
        for (GuardedStore store : stores.regionStores) {
            Throwable unflushed = failureOf(store.worker.synchronize());
            if (unflushed != null) {
                store.failed(Failure.Operation.WRITE, null, unflushed);
            }
            Throwable failure = store.takeFailure();
            first = first == null ? failure : first;
        }
        context.server.runQueued();
        if (first != null) {
            throw new IOException("not everything was saved: " + first.getMessage(), first);
        }
    }

    private @Nullable Throwable failureOf(CompletableFuture<?> future) {
        try {
            context.threads.await(future);
            return null;
        } catch (IOException | RuntimeException failure) {
            return failure;
        }
    }

    private void settle() {
        runUntil(() -> stores.writesInFlight() == 0 && columns.stream().noneMatch(Columns::isReading));
    }

    private void retryFailed() {
        map.unloader.retryFailed();
        columns.forEach(Columns::retryFailed);
    }

    private void runUntil(BooleanSupplier done) {
        context.server.runUntil(done, Long.MAX_VALUE, map::runUpdates);
    }
}
