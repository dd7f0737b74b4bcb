package chunklab.level;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Lets go of holders that no ticket reaches. An unload waits for the holder's save dependencies, saves it, and waits
 * again for that write. Until then a ticket can take the very same holder back, and a failed write loses nothing.
 */
final class ChunkUnloader {
    /** Unloads beyond this many run whatever the tick's budget says. */
    private static final int MAX_BACKLOG = 2000;

    /** One drop of one holder. It is void once a ticket re-adopts the holder, even if that is dropped again. */
    private static final class Unload {
        final ChunkHolder holder;
        boolean writing;

        Unload(ChunkHolder holder) {
            this.holder = holder;
        }
    }

    private final Context context;
    private final Stores stores;
    private final Long2ObjectMap<ChunkHolder> holders;
    private final Map<ChunkPos, Unload> pendingUnloads = new HashMap<>();
    private final Queue<Unload> unloadQueue = new ArrayDeque<>();
    private final List<Unload> failed = new ArrayList<>();

    ChunkUnloader(Context context, Stores stores, Long2ObjectMap<ChunkHolder> holders) {
        this.context = context;
        this.stores = stores;
        this.holders = holders;
    }

    void drop(ChunkHolder holder) {
        Unload unload = new Unload(holder);
        pendingUnloads.put(holder.pos(), unload);
        arm(unload, holder.saveSync());
    }

    void readopt(ChunkHolder holder) {
        pendingUnloads.remove(holder.pos());
    }

    int pending() {
        return pendingUnloads.size();
    }

    /** Covers also the unloads whose write has failed since they were last looked at. */
    void retryFailed() {
        unloadQueue.addAll(failed);
        failed.clear();
        unloadQueue.forEach(unload -> unload.writing = false);
    }

    void process(BooleanSupplier hasTime) {
        for (int forced = unloadQueue.size() - MAX_BACKLOG;
                !unloadQueue.isEmpty() && (forced > 0 || hasTime.getAsBoolean());
                forced--) {
            run(unloadQueue.remove());
        }
    }

    private void arm(Unload unload, CompletableFuture<?> dependency) {
        Futures.whenDone(dependency, failure -> unloadQueue.add(unload));
    }

    private void run(Unload unload) {
        ChunkHolder holder = unload.holder;
        if (pendingUnloads.get(holder.pos()) != unload) {
            return;
        }
        if (!holder.isReadyForSaving()) {
            arm(unload, holder.saveSync());
        } else if (unload.writing && holder.isUnsaved()) {
            failed.add(unload);
        } else if (stores.saver.save(holder, SaveMoment.UNLOAD) == ChunkSaver.Outcome.BLOCKED) {
            failed.add(unload);
        } else if (!holder.lastWrite.isDone()) {
            unload.writing = true;
            arm(unload, holder.lastWrite);
        } else {
            remove(holder.pos());
        }
    }

    private void remove(ChunkPos chunk) {
        context.listener.onUnload(chunk);
        pendingUnloads.remove(chunk);
        holders.remove(chunk.key());
        stores.poi.columns.release(chunk);
        stores.structures.forget(chunk);
    }
}
