package chunklab.generation;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.grid.Square;
import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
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

    private final Pyramids pyramids;
    private final StepRunner steps;
    private final Square<GenerationChunkHolder> claimed;
    private volatile boolean cancelled;

    // These belong to whichever thread is running the walk.
    private final Deque<CompletableFuture<Void>> layer = new ArrayDeque<>();
    private @Nullable ChunkStatus scheduled;
    private boolean needsGeneration;
    private @Nullable Throwable failure;

    /**
     * Claims every holder that generating would need, since nobody knows yet whether the chunk is on the disk. On the
     * server thread.
     */
    ChunkGenerationTask(
            GenerationChunkHolder centre,
            ChunkStatus target,
            Pyramids pyramids,
            GeneratingChunkMap map,
            StepRunner steps) {
        this.centre = centre;
        this.target = target;
        this.pyramids = pyramids;
        this.steps = steps;
        int radius = pyramids.generation().step(target).accumulatedRadiusOf(ChunkStatus.EMPTY);
        this.claimed = new Square<>(centre.pos(), radius, map::holderAt);
        claimed.forEach(GenerationChunkHolder::claim);
    }

    /** Returns what to wait for, or null once the task has ended and none of its steps is running. */
    @Nullable
    CompletableFuture<Void> runUntilWait() {
        while (true) {
            for (CompletableFuture<Void> step; (step = layer.peekLast()) != null; layer.removeLast()) {
                if (!step.isDone()) {
                    return step;
                } else if (step.isCompletedExceptionally()) {
                    Futures.whenDone(step, this::fail);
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

    void fail(@Nullable Throwable cause) {
        failure = cause;
    }

    @Nullable
    Throwable failure() {
        return failure;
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
            scheduled = pyramids.generation().stepAfter(scheduled).status();
        }
        ChunkStatus status = scheduled;
        int radius = (needsGeneration ? pyramids.generation() : pyramids.loading())
                .step(target)
                .accumulatedRadiusOf(status);
        ChunkPos pos = centre.pos();
        for (int z = pos.z() - radius; z <= pos.z() + radius; z++) {
            for (int x = pos.x() - radius; x <= pos.x() + radius; x++) {
                GenerationChunkHolder holder = claimed.get(x, z);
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
            ChunkPyramid pyramid = behind ? pyramids.generation() : pyramids.loading();
            steps.start(new StepRunner.Job(holder, pyramid.step(status), behind, centre, claimed, mine));
        }
        layer.addLast(step);
    }

    private boolean canLoadWithoutGeneration() {
        if (!isPersistedAt(centre, target)) {
            return false;
        }
        List<ChunkStatus> needed = pyramids.loading().step(target).accumulatedDependencies();
        return centre.pos().square(needed.size() - 1).stream()
                .allMatch(
                        pos -> isPersistedAt(claimed.get(pos.x(), pos.z()), needed.get(pos.distanceTo(centre.pos()))));
    }

    private static boolean isPersistedAt(GenerationChunkHolder holder, ChunkStatus status) {
        return requireNonNull(holder.chunk()).status().isOrAfter(status);
    }
}
