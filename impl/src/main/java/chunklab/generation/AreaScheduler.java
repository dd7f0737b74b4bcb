package chunklab.generation;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs every step on the pool, and keeps apart only those that would touch the same blocks.
 *
 * <p>Structure starts, structure references and biomes never change once finished, so their steps reserve nothing. Any
 * other step reserves the chunks whose blocks, heightmaps or light it may touch, all or none, at the moment a worker
 * picks it. If one is taken the step is parked on the step that has it, holding nothing, and the worker picks another.
 * So there is no deadlock and no worker blocks. A save needs no reservation, because a chunk that any step could touch
 * is claimed, and a claimed chunk is not saved.
 *
 * <p>Work is ordered by level and age together: one level is worth {@link #ARRIVALS_PER_LEVEL} places in line. Nearer
 * chunks go first, and yet only so many can overtake a far one. A parked step cannot starve either, since the steps
 * that can conflict with it each run once. The property is {@code conflictingStepsNeverOverlap}.
 */
final class AreaScheduler implements Scheduler {
    private static final long ARRIVALS_PER_LEVEL = 4096;

    private static final class Job {
        final Place requester;
        final boolean walk;
        final List<ChunkPos> area;
        final Runnable body;
        final List<Job> parkedOnThis = new ArrayList<>(0);
        long arrival;
        long rank;

        Job(Place requester, boolean walk, List<ChunkPos> area, Runnable body) {
            this.requester = requester;
            this.walk = walk;
            this.area = area;
            this.body = body;
        }

        void rankAt(int level) {
            rank = arrival + level * ARRIVALS_PER_LEVEL;
        }
    }

    private final Executor pool;

    // Guarded by this. Walks go ahead of steps: they take microseconds, and they are what finds more steps.
    private final NavigableSet<Job> ready = new TreeSet<>(Comparator.<Job, Boolean>comparing(job -> !job.walk)
            .thenComparingLong(job -> job.rank)
            .thenComparingLong(job -> job.arrival));
    private final Map<ChunkPos, Set<Job>> waitingByRequester = new HashMap<>();
    private final Map<ChunkPos, Job> reservedBy = new HashMap<>();
    private long arrivals;

    AreaScheduler(Threads threads) {
        this.pool = threads.workers();
    }

    @Override
    public void runWalk(Place chunk, Runnable walk) {
        add(new Job(chunk, true, List.of(), walk));
    }

    @Override
    public void runStep(Step step) {
        int radius = reservedRadius(step.step());
        add(new Job(
                step.requester(),
                false,
                step.chunk().pos().square(radius),
                () -> step.body().accept(radius)));
    }

    @Override
    public synchronized void onLevelChange(ChunkPos chunk, int level) {
        for (Job job : waitingByRequester.getOrDefault(chunk, Set.of())) {
            boolean wasReady = ready.remove(job);
            job.rankAt(level);
            if (wasReady) {
                ready.add(job);
            }
        }
    }

    private static int reservedRadius(ChunkStep step) {
        int reads = step.status() == ChunkStatus.LIGHT ? 1 : step.status().isOrAfter(ChunkStatus.NOISE) ? 0 : -1;
        return Math.max(reads, step.writeRadius());
    }

    /** The pool gets one turn for each job that becomes ready, and a turn takes whichever job is best by then. */
    private void add(Job job) {
        synchronized (this) {
            job.arrival = arrivals++;
            job.rankAt(job.requester.level().getAsInt());
            ready.add(job);
            waitingByRequester
                    .computeIfAbsent(job.requester.pos(), unused -> new HashSet<>())
                    .add(job);
        }
        pool.execute(this::takeTurn);
    }

    private void takeTurn() {
        Job job = reserveNext();
        if (job == null) {
            return;
        }
        try {
            job.body.run();
        } finally {
            for (int woken = job.area.isEmpty() ? 0 : release(job); woken > 0; woken--) {
                pool.execute(this::takeTurn);
            }
        }
    }

    private synchronized @Nullable Job reserveNext() {
        for (Job job; (job = ready.pollFirst()) != null; ) {
            Job conflict = conflictOf(job);
            if (conflict != null) {
                conflict.parkedOnThis.add(job);
                continue;
            }
            for (ChunkPos chunk : job.area) {
                reservedBy.put(chunk, job);
            }
            Set<Job> siblings = requireNonNull(waitingByRequester.get(job.requester.pos()));
            if (siblings.remove(job) && siblings.isEmpty()) {
                waitingByRequester.remove(job.requester.pos());
            }
            return job;
        }
        return null;
    }

    private @Nullable Job conflictOf(Job job) {
        for (ChunkPos chunk : job.area) {
            Job running = reservedBy.get(chunk);
            if (running != null) {
                return running;
            }
        }
        return null;
    }

    private synchronized int release(Job job) {
        job.area.forEach(reservedBy::remove);
        ready.addAll(job.parkedOnThis);
        return job.parkedOnThis.size();
    }
}
