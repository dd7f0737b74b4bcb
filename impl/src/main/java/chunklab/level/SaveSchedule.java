package chunklab.level;

import chunklab.chunk.ChunkAccess;
import chunklab.exec.Futures;
import chunklab.exec.ServerLoop;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Decides when what is dirty gets written: at an unload, in the eager sweep, at an autosave or in a flush. */
final class SaveSchedule {
    private static final int EAGER_SAVES_PER_TICK = 20;
    private static final int MAX_ACTIVE_WRITES = 128;
    private static final long COOLDOWN_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);

    final AutosaveTimer timer = new AutosaveTimer();
    boolean noSave;

    private final ChunkMap map;
    private final Stores stores;
    private final ServerLoop server;
    private final LongSupplier clock;
    private final Events events;
    private long lastRetryNanos;

    SaveSchedule(ChunkMap map, Stores stores, ServerLoop server, LongSupplier clock, Events events) {
        this.map = map;
        this.stores = stores;
        this.server = server;
        this.clock = clock;
        this.events = events;
        this.lastRetryNanos = clock.getAsLong();
    }

    /** Waits for the disk only if {@link ChunkStorage} must check what a half-made chunk would replace. */
    void tick(BooleanSupplier hasTime) {
        long now = clock.getAsLong();
        if (now - lastRetryNanos >= RETRY_NANOS) {
            lastRetryNanos = now;
            stores.ledgers.forEach(SaveLedger::retryFailed);
        }
        stores.poi.saveAll(hasTime);
        if (!noSave) {
            map.saveDropped(hasTime, holder -> save(holder, SaveMoment.UNLOAD));
            map.unload(stores.chunks.ledger::mayUnload, this::onUnload);
            sweep(now, hasTime);
        }
        stores.entities.unloadReleased();
        stores.poi.unloadReleased();
        if (timer.tick(now) && !noSave) {
            autosave();
        }
    }

    private void sweep(long now, BooleanSupplier hasTime) {
        List<ChunkHolder> due = dirtyChunks()
                .filter(holder -> holder.isReadyForSaving()
                        && (holder.cooldownEndsNanos == null || now - holder.cooldownEndsNanos >= 0))
                .limit(EAGER_SAVES_PER_TICK)
                .toList();
        for (ChunkHolder holder : due) {
            if (stores.chunks.ledger.writesInFlight() < MAX_ACTIVE_WRITES && hasTime.getAsBoolean()) {
                save(holder, SaveMoment.EAGER);
            }
        }
    }

    void autosave() {
        map.holders().forEach(holder -> holder.cooldownEndsNanos = null);
        saveDirty(SaveMoment.AUTOSAVE, false);
        var unused = saveData();
    }

    /** Tries everything once, what failed earlier included, until every ledger is clean or has failed. */
    void flush() throws IOException {
        // What is on its way now may have met a fault that is over, so it must end before the retry.
        server.runWhileBusy(() -> stores.ledgers.stream().noneMatch(SaveLedger::isWaitingForDisk), map::runUpdates);
        stores.ledgers.forEach(SaveLedger::retryFailed);
        // If nothing is left running, a claim that still stands is a dead task's, and cannot harm a copy.
        boolean settled = settle(false) || settle(true);
        CompletableFuture<Optional<Throwable>> dataFailure = saveData();
        settled &= server.runWhileBusy(dataFailure, map::runUpdates);
        map.unload(stores.chunks.ledger::mayUnload, this::onUnload);
        stores.entities.unloadReleased();
        stores.poi.unloadReleased();

        Optional<Throwable> failure = stores.ledgers.stream()
                .flatMap(ledger -> ledger.failures().stream())
                .findFirst()
                .or(() -> dataFailure.getNow(Optional.empty()));
        if (failure.isPresent()) {
            throw new IOException("not everything was saved: " + Futures.describe(failure.get()), failure.get());
        } else if (!settled) {
            throw new IOException("not everything was saved: a thread died with work for the level");
        }
    }

    private boolean settle(boolean evenIfClaimed) {
        BooleanSupplier settled = () -> {
            map.saveDropped(() -> true, holder -> save(holder, SaveMoment.UNLOAD));
            saveDirty(SaveMoment.FLUSH, evenIfClaimed);
            return stores.ledgers.stream().allMatch(SaveLedger::settle);
        };
        return server.runWhileBusy(settled, map::runUpdates);
    }

    private void saveDirty(SaveMoment moment, boolean evenIfClaimed) {
        dirtyChunks()
                .filter(holder -> evenIfClaimed || holder.isReadyForSaving())
                .toList()
                .forEach(holder -> save(holder, moment));
        stores.entities.saveAll(() -> true);
        stores.poi.saveAll(() -> true);
    }

    private Stream<ChunkHolder> dirtyChunks() {
        return stores.chunks.ledger.dirty().stream().map(map::holderAt);
    }

    private void save(ChunkHolder holder, SaveMoment moment) {
        stores.poi.save(holder.pos());
        ChunkAccess chunk = holder.chunk();
        if (chunk != null && stores.chunks.save(chunk)) {
            holder.cooldownEndsNanos = clock.getAsLong() + COOLDOWN_NANOS;
            events.tell(listener -> listener.onSave(chunk, moment));
        }
    }

    private void onUnload(ChunkPos chunk) {
        events.tell(listener -> listener.onUnload(chunk));
        stores.poi.release(chunk);
    }

    private CompletableFuture<Optional<Throwable>> saveData() {
        return stores.data.scheduleSave().handle((saved, thrown) -> {
            Optional<Throwable> failure = Optional.ofNullable(thrown).map(Futures::causeOf);
            failure.ifPresent(cause -> events.report(Failure.Operation.WRITE, "data", null, cause));
            return failure;
        });
    }
}
