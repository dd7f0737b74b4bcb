package chunklab.level;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.pyramid.ChunkStatus;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Saves chunks: a copy on the server thread, then encoding on a worker and the write on the IO lane. */
final class ChunkSaver {
    private static final int EAGER_SAVES_PER_TICK = 20;
    private static final int MAX_ACTIVE_WRITES = 128;
    private static final long COOLDOWN_NANOS = TimeUnit.SECONDS.toNanos(10);

    enum Outcome {
        /** Saved already, or an empty chunk that is not worth a record. */
        NOTHING_TO_SAVE,
        WRITING,
        /** The disk has a finished chunk in its place. */
        REFUSED,
        /** The guard could not read the disk. */
        BLOCKED
    }

    private final Context context;
    private final GuardedStore chunks;
    private final ProtoGuard guard;
    private final PoiStore poi;

    /** Full chunks that have changed since their last write, each added once, at the change that made it unsaved. */
    private final Set<ChunkHolder> toSaveEagerly = new LinkedHashSet<>();

    ChunkSaver(Context context, GuardedStore chunks, ProtoGuard guard, PoiStore poi) {
        this.context = context;
        this.chunks = chunks;
        this.guard = guard;
        this.poi = poi;
    }

    void onUnsaved(ChunkHolder holder) {
        toSaveEagerly.add(holder);
    }

    /** Every full chunk that is unsaved, ready or not. */
    List<ChunkHolder> unsavedFullChunks() {
        return List.copyOf(toSaveEagerly);
    }

    void sweep(BooleanSupplier hasTime) {
        long now = context.threads.nanoTime();
        List<ChunkHolder> due = toSaveEagerly.stream()
                .filter(holder -> holder.isReadyForSaving()
                        && (holder.cooldownEndsNanos == null || now - holder.cooldownEndsNanos >= 0))
                .limit(EAGER_SAVES_PER_TICK)
                .toList();
        for (ChunkHolder holder : due) {
            if (chunks.writesInFlight() >= MAX_ACTIVE_WRITES || !hasTime.getAsBoolean()) {
                break;
            }
            save(holder, SaveMoment.EAGER);
        }
    }

    void autosave(Collection<ChunkHolder> holders) {
        holders.forEach(holder -> holder.cooldownEndsNanos = null);
        for (ChunkHolder holder : unsavedFullChunks()) {
            if (holder.isReadyForSaving()) {
                save(holder, SaveMoment.AUTOSAVE);
            }
        }
    }

    /** The holder must be ready for saving. If the write fails, the chunk is unsaved again. */
    Outcome save(ChunkHolder holder, SaveMoment moment) {
        poi.columns.save(holder.pos());
        ChunkAccess chunk = holder.latest();
        if (chunk == null || !chunk.isUnsaved()) {
            return Outcome.NOTHING_TO_SAVE;
        }
        if (context.options.guard == SaveGuard.BEST_EFFORT) {
            // The game's second leak: a chunk that is turned away below will not be offered again.
            chunk.markSaved();
        }
        Outcome outcome = chunk.status() == ChunkStatus.FULL ? Outcome.WRITING : guardProto(chunk);
        if (outcome == Outcome.WRITING) {
            write(holder, chunk, moment);
        }
        return outcome;
    }

    private Outcome guardProto(ChunkAccess chunk) {
        if (chunk.status() == ChunkStatus.EMPTY && chunk.structureStarts().isEmpty()) {
            return Outcome.NOTHING_TO_SAVE;
        }
        try {
            return guard.isExistingChunkFull(chunk.pos()) ? Outcome.REFUSED : Outcome.WRITING;
        } catch (IOException unreadable) {
            chunks.blockedBy(unreadable);
            return Outcome.BLOCKED;
        }
    }

    private void write(ChunkHolder holder, ChunkAccess chunk, SaveMoment moment) {
        chunk.markSaved();
        toSaveEagerly.remove(holder);
        holder.cooldownEndsNanos = context.threads.nanoTime() + COOLDOWN_NANOS;
        guard.remember(chunk.pos(), chunk.status());

        ChunkSnapshot snapshot = ChunkSnapshot.copyOf(chunk);
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        holder.lastWrite = holder.lastWrite.thenCombine(ended, (earlier, latest) -> latest);
        chunks.write(chunk.pos(), snapshot::toTag, written -> {
            if (!written) {
                requireNonNull(holder.latest()).markUnsaved();
            }
            ended.complete(written);
        });
        context.listener.onSave(chunk, moment);
    }
}
