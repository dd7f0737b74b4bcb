package chunklab.generation;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Brings one chunk to a target status, one layer at a time. A layer is one step, run on every chunk of the square in
 * which the target needs it. The task never blocks: when a layer is unfinished it hands back a future, and is run again
 * when that ends.
 */
final class ChunkGenerationTask {
    final GenerationChunkHolder centre;
    final ChunkStatus target;

    private final ChunkPipeline pipeline;
    private final int claimedRadius;

    /** The square around the centre, row by row. */
    private final List<GenerationChunkHolder> claimed;

    private volatile boolean cancelled;

    // These belong to whichever thread is running the walk.
    private final Deque<CompletableFuture<Void>> layer = new ArrayDeque<>();
    private @Nullable ChunkStatus scheduled;
    private boolean needsGeneration;

    @Nullable
    Throwable failure;

    /**
     * Claims every holder that generating would need, since nobody knows yet whether the chunk is on the disk. On the
     * server thread.
     */
    ChunkGenerationTask(ChunkPipeline pipeline, GenerationChunkHolder centre, ChunkStatus target) {
        this.pipeline = pipeline;
        this.centre = centre;
        this.target = target;
        this.claimedRadius = pipeline.pyramids.generation().step(target).accumulatedRadiusOf(ChunkStatus.EMPTY);
        this.claimed = new ArrayList<>((2 * claimedRadius + 1) * (2 * claimedRadius + 1));
        for (int dz = -claimedRadius; dz <= claimedRadius; dz++) {
            for (int dx = -claimedRadius; dx <= claimedRadius; dx++) {
                claimed.add(pipeline.map.holderAt(centre.pos().offset(dx, dz).key()));
            }
        }
        claimed.forEach(GenerationChunkHolder::claim);
    }

    GenerationChunkHolder claimedAt(int x, int z) {
        int side = 2 * claimedRadius + 1;
        int row = Objects.checkIndex(z - centre.pos().z() + claimedRadius, side);
        return claimed.get(row * side + Objects.checkIndex(x - centre.pos().x() + claimedRadius, side));
    }

    /** Returns what to wait for, or null once the task has ended and none of its steps is running. */
    @Nullable
    CompletableFuture<Void> runUntilWait() {
        while (true) {
            for (CompletableFuture<Void> step; (step = layer.peekLast()) != null; layer.removeLast()) {
                if (!step.isDone()) {
                    return step;
                } else if (step.isCompletedExceptionally()) {
                    Futures.whenDone(step, cause -> failure = cause);
                }
            }
            if (cancelled || failure != null || scheduled == target) {
                return null;
            }
            scheduleNextLayer();
        }
    }

    /** Interrupts nothing: the task ends when the steps that it has started do. */
    void cancel() {
        cancelled = true;
    }

    void releaseClaims() {
        claimed.forEach(GenerationChunkHolder::release);
    }

    private void scheduleNextLayer() {
        if (scheduled == null) {
            scheduled = ChunkStatus.EMPTY;
        } else if (scheduled == ChunkStatus.EMPTY && !needsGeneration && !canLoadWithoutGeneration()) {
            // The first EMPTY layer read only what loading needs, and that was not enough. Repeat it over the wider
            // square that generating needs.
            needsGeneration = true;
        } else {
            scheduled = pipeline.pyramids.generation().stepAfter(scheduled).status();
        }
        ChunkStatus status = scheduled;
        int radius = (needsGeneration ? pipeline.pyramids.generation() : pipeline.pyramids.loading())
                .step(target)
                .accumulatedRadiusOf(status);
        ChunkPos pos = centre.pos();
        for (int z = pos.z() - radius; z <= pos.z() + radius; z++) {
            for (int x = pos.x() - radius; x <= pos.x() + radius; x++) {
                GenerationChunkHolder holder = claimedAt(x, z);
                if (holder.hasReached(status)) {
                    continue;
                }
                if (cancelled || !holder.allows(status)) {
                    cancel();
                    return;
                }
                scheduleChunkInLayer(holder, status);
            }
        }
    }

    /**
     * A chunk that was saved with this status takes the step of the loading pyramid, even while its neighbours are
     * generated. So nothing is generated twice.
     */
    private void scheduleChunkInLayer(GenerationChunkHolder holder, ChunkStatus status) {
        CompletableFuture<Void> mine = new CompletableFuture<>();
        CompletableFuture<Void> step = holder.acquireStatusBump(status, mine);
        if (step == mine) {
            boolean behind = status != ChunkStatus.EMPTY && !isPersistedAt(holder, status);
            ChunkPyramid pyramid = behind ? pipeline.pyramids.generation() : pipeline.pyramids.loading();
            new StepRunner(pipeline, this, holder, pyramid.step(status), behind, mine).start();
        }
        layer.addLast(step);
    }

    private boolean canLoadWithoutGeneration() {
        if (!isPersistedAt(centre, target)) {
            return false;
        }
        List<ChunkStatus> needed = pipeline.pyramids.loading().step(target).accumulatedDependencies();
        return centre.pos().square(needed.size() - 1).stream()
                .allMatch(pos -> isPersistedAt(claimedAt(pos.x(), pos.z()), needed.get(pos.distanceTo(centre.pos()))));
    }

    private static boolean isPersistedAt(GenerationChunkHolder holder, ChunkStatus status) {
        return requireNonNull(holder.chunk()).status().isOrAfter(status);
    }
}
