package chunklab.generation;

import chunklab.Internal;
import chunklab.chunk.ChunkAccess;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A holder is the pipeline's record of one position, from before its chunk exists until it is unloaded. Its ticket
 * level sets its <em>ceiling</em>, the highest status that it may reach. While a task <em>claims</em> it, it is neither
 * saved nor unloaded.
 *
 * <p>A chunk's steps run strictly one after another, so one reference, {@code startedWork}, names the latest that has
 * started. Tasks race to move it on by one status; the winner runs the step and the others wait on the winner's future.
 * That future ends only when the step does. A falling ceiling fails <em>requests</em> and never that future, so no task
 * lets go of its claims while one of its steps is running. The property is {@code
 * eachStepRunsOnceAndOnlyWithItsDependenciesMet}.
 */
@Internal
public class GenerationChunkHolder {
    static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

    private record Work(ChunkStatus status, CompletableFuture<Void> done) {}

    private final ChunkPos pos;
    private final ChunkLevel levels;
    private final AtomicReference<@Nullable Work> startedWork = new AtomicReference<>();

    // Written by the one step that is running.
    volatile @Nullable ChunkStatus reached;
    volatile @Nullable ChunkAccess chunk;

    // Written by the server thread alone.
    private volatile int level;
    private volatile @Nullable ChunkStatus ceiling;
    volatile boolean hasRequests;

    // These belong to the server thread.
    final Map<ChunkStatus, CompletableFuture<Boolean>> requests = new EnumMap<>(ChunkStatus.class);

    @Nullable
    ChunkGenerationTask task;

    private int claims;
    private CompletableFuture<Void> unclaimed = DONE;
    private CompletableFuture<?> saveSync = DONE;

    public GenerationChunkHolder(ChunkPos pos, ChunkLevel levels) {
        levels.checkInsideWorld(pos, 0);
        this.pos = pos;
        this.levels = levels;
        this.level = levels.maxLevel() + 1;
    }

    public final ChunkPos pos() {
        return pos;
    }

    public final int level() {
        return level;
    }

    /**
     * Sets the level and its ceiling, and starts nothing. Once every changed holder has its new level, call {@link
     * ChunkPipeline#onLevelChange} for each.
     */
    public final void setLevel(int level) {
        this.level = level;
        this.ceiling = levels.ceiling(level);
    }

    /** The last step that has finished for this holder; null before EMPTY has. */
    public final @Nullable ChunkStatus reached() {
        return reached;
    }

    /** Null before EMPTY has finished. */
    public final @Nullable ChunkAccess chunk() {
        return chunk;
    }

    /** How many tasks hold this position. */
    public final int claims() {
        return claims;
    }

    /**
     * Completes, on the server thread, when the holder has no claims and its other save dependencies have ended. A
     * later claim or dependency replaces the future, so ask again before saving.
     */
    public final CompletableFuture<?> saveSync() {
        return saveSync;
    }

    /** Keeps the chunk from being saved until the future completes, which it must do on the server thread. */
    public final void addSaveDependency(CompletableFuture<?> dependency) {
        saveSync = saveSync.isDone() ? dependency : CompletableFuture.allOf(saveSync, dependency);
    }

    final Scheduler.Place place() {
        return new Scheduler.Place(pos, this::level);
    }

    final void claim() {
        if (claims++ == 0) {
            unclaimed = new CompletableFuture<>();
            addSaveDependency(unclaimed);
        }
    }

    final void release() {
        if (--claims == 0) {
            unclaimed.complete(null);
        }
    }

    final boolean allows(ChunkStatus status) {
        ChunkStatus highest = ceiling;
        return highest != null && highest.isOrAfter(status);
    }

    final boolean hasReached(ChunkStatus status) {
        ChunkStatus now = reached;
        return now != null && now.isOrAfter(status);
    }

    final boolean isMidStep() {
        Work work = startedWork.get();
        return work != null && !work.done().isDone();
    }

    /**
     * Enters the race to run a step, once the step before it has finished. Returns {@code mine} if the caller has won,
     * and must run the step and complete that future. Otherwise returns the future to wait for.
     */
    final CompletableFuture<Void> acquireStatusBump(ChunkStatus status, CompletableFuture<Void> mine) {
        while (true) {
            Work work = startedWork.get();
            if (work != null && work.status().isOrAfter(status)) {
                return work.status() == status ? work.done() : DONE;
            }
            if (startedWork.compareAndSet(work, new Work(status, mine))) {
                return mine;
            }
        }
    }
}
