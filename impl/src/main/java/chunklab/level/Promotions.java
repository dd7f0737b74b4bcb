package chunklab.level;

import chunklab.exec.Futures;
import chunklab.generation.ChunkPipeline;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.FullChunkStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Moves FULL chunks between accessible, block ticking and entity ticking. Going up waits; going down does not. */
record Promotions(
        ChunkLevel levels,
        ChunkPipeline pipeline,
        Function<ChunkPos, ChunkHolder> holders,
        EntityStorage entities,
        Executor server,
        Events events) {
    private static final List<FullChunkStatus> STATES =
            List.of(FullChunkStatus.FULL, FullChunkStatus.BLOCK_TICKING, FullChunkStatus.ENTITY_TICKING);

    void demote(ChunkHolder holder) {
        FullChunkStatus wanted = ChunkLevel.fullStatus(holder.level());
        if (wanted == FullChunkStatus.INACCESSIBLE && !holder.promotions.isEmpty()) {
            entities.release(holder.pos());
        }
        if (!wanted.isOrAfter(holder.fullStatus)) {
            setStatus(holder, wanted);
        }
        for (FullChunkStatus state : STATES) {
            CompletableFuture<Void> promotion = wanted.isOrAfter(state) ? null : holder.promotions.remove(state);
            if (promotion != null) {
                promotion.complete(null);
            }
        }
    }

    void promote(ChunkHolder holder) {
        FullChunkStatus wanted = ChunkLevel.fullStatus(holder.level());
        for (int ring = 0; ring < STATES.size(); ring++) {
            if (wanted.isOrAfter(STATES.get(ring)) && !holder.promotions.containsKey(STATES.get(ring))) {
                awaitRings(holder, STATES.get(ring), ring);
            }
        }
    }

    /**
     * Requests the neighbours that a state needs, and confirms it when they are there. It needs FULL chunks out to
     * {@code fullRadius}. If that is 0, it needs ring 1 at the highest status that ring 1's ticket level allows.
     */
    private void awaitRings(ChunkHolder holder, FullChunkStatus state, int fullRadius) {
        List<CompletableFuture<?>> needed = new ArrayList<>();
        for (ChunkPos pos : holder.pos().square(Math.max(1, fullRadius))) {
            ChunkStatus status = levels.ceiling(ChunkLevel.FULL - fullRadius + pos.distanceTo(holder.pos()));
            if (status != null) {
                needed.add(pipeline.request(holders.apply(pos), status));
            }
        }
        CompletableFuture<Void> promotion = new CompletableFuture<>();
        holder.promotions.put(state, promotion);
        holder.addSaveDependency(promotion);
        Futures.whenDone(Futures.all(needed), server, failure -> {
            // If it is done already, a demotion has overtaken it.
            if (!promotion.isDone() && failure == null) {
                confirm(holder, state);
            }
            Futures.settle(promotion, failure);
        });
    }

    /** What a higher state needs includes what the lower ones do, so it may confirm them too. */
    private void confirm(ChunkHolder holder, FullChunkStatus reached) {
        for (FullChunkStatus state : STATES) {
            if (reached.isOrAfter(state) && !holder.fullStatus.isOrAfter(state)) {
                if (state == FullChunkStatus.FULL) {
                    var unused = entities.prefetch(holder.pos());
                }
                setStatus(holder, state);
            }
        }
    }

    private void setStatus(ChunkHolder holder, FullChunkStatus status) {
        holder.fullStatus = status;
        events.tell(listener -> listener.onFullStatusChange(holder.pos(), status));
    }
}
