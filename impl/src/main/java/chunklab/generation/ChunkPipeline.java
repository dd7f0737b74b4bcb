package chunklab.generation;

import chunklab.Internal;
import chunklab.exec.Futures;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Turns requests into tasks, one at a time for each holder, and answers them. For the server thread alone. */
@Internal
public final class ChunkPipeline {
    private static final CompletableFuture<Boolean> REACHED = CompletableFuture.completedFuture(true);
    private static final CompletableFuture<Boolean> ABOVE_CEILING = CompletableFuture.completedFuture(false);

    final Pyramids pyramids;
    final ChunkGenerator generator;
    final Scheduler scheduler;
    final Executor server;
    final GeneratingChunkMap map;

    /** Holders whose requests have changed. Their tasks are made together, so ten requests to one holder make one. */
    private final Set<GenerationChunkHolder> toSchedule = new LinkedHashSet<>();

    private int liveTasks;

    public ChunkPipeline(
            Pyramids pyramids, ChunkGenerator generator, Scheduler scheduler, Executor server, GeneratingChunkMap map) {
        this.pyramids = pyramids;
        this.generator = generator;
        this.scheduler = scheduler;
        this.server = server;
        this.map = map;
    }

    /**
     * Ends on the server thread: true when the holder has reached the status, false if its ceiling is or falls below
     * that, and exceptionally if a step that it needs has failed. Work starts at {@link #runGenerationTasks()}.
     */
    public CompletableFuture<Boolean> request(GenerationChunkHolder holder, ChunkStatus status) {
        ChunkStatus target = pyramids.generation().step(status).status();
        if (!holder.allows(target)) {
            return ABOVE_CEILING;
        }
        holder.hasRequests = true;
        if (holder.hasReached(target)) {
            holder.hasRequests = !holder.requests.isEmpty();
            return REACHED;
        }
        toSchedule.add(holder);
        return holder.requests.computeIfAbsent(target, unused -> new CompletableFuture<>());
    }

    /** Tells the scheduler of the new level, and cancels the task and the requests that are now above the ceiling. */
    public void onLevelChange(GenerationChunkHolder holder) {
        if (holder.task != null || holder.isMidStep()) {
            scheduler.onLevelChange(holder.pos(), holder.level());
        }
        if (holder.task != null && !holder.allows(holder.task.target)) {
            holder.task.cancel();
            holder.task = null;
            toSchedule.add(holder);
        }
        answer(holder);
    }

    /** Starts a task wherever requests lack one. All of them claim their squares before any is submitted. */
    public boolean runGenerationTasks() {
        if (toSchedule.isEmpty()) {
            return false;
        }
        List<ChunkGenerationTask> created = new ArrayList<>();
        for (GenerationChunkHolder holder : toSchedule) {
            ChunkStatus wanted = holder.requests.isEmpty() ? null : Collections.max(holder.requests.keySet());
            if (wanted != null && (holder.task == null || !holder.task.target.isOrAfter(wanted))) {
                if (holder.task != null) {
                    holder.task.cancel();
                }
                holder.task = new ChunkGenerationTask(this, holder, wanted);
                created.add(holder.task);
            }
        }
        toSchedule.clear();
        liveTasks += created.size();
        // Nearest first, or an idle lane would start on whichever happened to be submitted first.
        created.sort(Comparator.comparingInt(task -> task.centre.level()));
        created.forEach(this::submit);
        return true;
    }

    /** Tasks that still hold their claims. */
    public int liveTasks() {
        return liveTasks;
    }

    private void submit(ChunkGenerationTask task) {
        try {
            scheduler.runWalk(task.centre.place(), () -> walk(task));
        } catch (Throwable refused) {
            // The scheduler took no walk, perhaps because its threads are closed. A failed task starts no more steps,
            // so it is safe to wind it up on this thread.
            task.failure = refused;
            walk(task);
        }
    }

    private void walk(ChunkGenerationTask task) {
        CompletableFuture<Void> unfinished = task.runUntilWait();
        if (unfinished != null) {
            Futures.whenDone(unfinished, failure -> submit(task));
        } else {
            server.execute(() -> finish(task));
        }
    }

    private void finish(ChunkGenerationTask task) {
        GenerationChunkHolder holder = task.centre;
        liveTasks--;
        task.releaseClaims();
        answer(holder);
        if (holder.task == task) {
            holder.task = null;
            Throwable failure = task.failure;
            CompletableFuture<Boolean> request = failure == null ? null : holder.requests.remove(task.target);
            // Requests that remain get a new task: a lower status may be within reach though this target failed, and a
            // cancelled task leaves its requests open.
            if (!holder.requests.isEmpty()) {
                toSchedule.add(holder);
            }
            if (request != null) {
                request.completeExceptionally(failure);
            }
        }
    }

    /**
     * On any thread, after a step. No answer is missed: {@link #request} sets {@code hasRequests} and then reads the
     * status, while a step sets the status and then reads {@code hasRequests}. So at least one of them sees the other.
     */
    void onProgress(GenerationChunkHolder holder) {
        if (holder.hasRequests) {
            server.execute(() -> answer(holder));
        }
    }

    private void answer(GenerationChunkHolder holder) {
        if (holder.requests.isEmpty()) {
            return;
        }
        for (ChunkStatus status : List.copyOf(holder.requests.keySet())) {
            if (!holder.allows(status) || holder.hasReached(status)) {
                CompletableFuture<Boolean> request = holder.requests.remove(status);
                holder.hasRequests = !holder.requests.isEmpty();
                if (request != null) {
                    request.complete(holder.allows(status));
                }
            }
        }
    }
}
