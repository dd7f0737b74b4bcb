package chunklab.sim;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.Executor;

/**
 * Paper's scheduler, which the Moonrise mod and Folia share.
 *
 * <p>Steps up to the carvers run freely. Features, light and spawning each claim a square, and join a line at every
 * chunk in it. A step may run when it heads all its lines, so it waits for every earlier step that it overlaps, even
 * one that is itself still waiting. Those chains of waits are why Paper levels off where {@code area} does not. The
 * oldest step heads all its lines, so there is no deadlock. The pool takes what is ready oldest first.
 *
 * <p>All steps have one priority, as in a pregeneration.
 */
public final class QueueScheduler implements Scheduler {
    /** Steps whose squares are apart run side by side. */
    public static final Factory PARALLEL = new Variant("queue", false);

    /** The steps that claim a square run one at a time, as they do in some versions and with some settings. */
    public static final Factory SERIAL = new Variant("serial-queue", true);

    private static final int LIGHT_RADIUS = 2;

    /** No chunk of any world. When serial, all steps that claim a square stand in its line too. */
    private static final ChunkPos EVERYWHERE = new ChunkPos(Integer.MIN_VALUE, 0);

    private record Variant(String id, boolean serial) implements Factory {
        @Override
        public Scheduler create(Threads threads, ChunkLevel levels) {
            return new QueueScheduler(threads.workers(), serial);
        }
    }

    private record Walk(Place chunk, Runnable body) {}

    private static final class Job {
        final long arrival;
        final List<ChunkPos> square;
        final Runnable body;
        int linesNotHeaded;

        Job(long arrival, List<ChunkPos> square, Runnable body) {
            this.arrival = arrival;
            this.square = square;
            this.body = body;
        }
    }

    private final Executor pool;
    private final boolean serial;

    // Guarded by this.
    private final List<Walk> walks = new ArrayList<>();
    private final Queue<Job> ready = new PriorityQueue<>(Comparator.comparingLong(job -> job.arrival));
    private final Map<ChunkPos, Queue<Job>> lines = new HashMap<>();
    private long arrivals;

    private QueueScheduler(Executor pool, boolean serial) {
        this.pool = pool;
        this.serial = serial;
    }

    @Override
    public void runWalk(Place chunk, Runnable walk) {
        synchronized (this) {
            walks.add(new Walk(chunk, walk));
        }
        pool.execute(this::takeTurn);
    }

    @Override
    public void runStep(Step step) {
        int radius = claimedRadius(step.step());
        List<ChunkPos> square = new ArrayList<>(
                step.chunk().pos().square(Math.max(radius, step.step().writeRadius())));
        if (serial && radius >= 0) {
            square.add(EVERYWHERE);
        }
        // As in the game, nothing keeps a neighbour's features from a chunk whose light is being initialised.
        int reserved = step.step().status() == ChunkStatus.INITIALIZE_LIGHT ? Integer.MAX_VALUE : Math.max(0, radius);
        if (join(square, () -> step.body().accept(reserved))) {
            pool.execute(this::takeTurn);
        }
    }

    /** A walk's level is read when a worker chooses, so there is nothing to move. */
    @Override
    public void onLevelChange(ChunkPos chunk, int level) {}

    /**
     * -1 for a step that runs freely. If it writes, it still holds its own chunk. In the game's pyramids nobody else
     * can want that yet, but in another, light may.
     */
    private static int claimedRadius(ChunkStep step) {
        return switch (step.status()) {
            case LIGHT -> Math.max(LIGHT_RADIUS, step.writeRadius());
            case FEATURES, SPAWN -> Math.max(0, step.writeRadius());
            default -> step.writeRadius() > 0 ? step.writeRadius() : -1;
        };
    }

    /** Whether the new job is ready at once. */
    private synchronized boolean join(List<ChunkPos> square, Runnable body) {
        Job job = new Job(arrivals++, square, body);
        for (ChunkPos chunk : square) {
            Queue<Job> line = lines.computeIfAbsent(chunk, unused -> new ArrayDeque<>());
            job.linesNotHeaded += line.isEmpty() ? 0 : 1;
            line.add(job);
        }
        return job.linesNotHeaded == 0 && ready.add(job);
    }

    /** The pool gets one turn for each walk and each job that becomes ready. */
    private void takeTurn() {
        next().run();
    }

    /** Walks go first: they stand for Paper's bookkeeping, which happens as soon as a step ends. */
    private synchronized Runnable next() {
        if (!walks.isEmpty()) {
            Walk nearest = Collections.min(
                    walks, Comparator.comparingInt(walk -> walk.chunk.level().getAsInt()));
            walks.remove(nearest);
            return nearest.body;
        }
        Job job = ready.remove();
        return () -> {
            job.body.run();
            for (int woken = leave(job); woken > 0; woken--) {
                pool.execute(this::takeTurn);
            }
        };
    }

    /** Returns how many jobs this has made ready. */
    private synchronized int leave(Job job) {
        int before = ready.size();
        for (ChunkPos chunk : job.square) {
            Queue<Job> line = requireNonNull(lines.get(chunk));
            line.remove();
            Job next = line.peek();
            if (next == null) {
                lines.remove(chunk);
            } else if (--next.linesNotHeaded == 0) {
                ready.add(next);
            }
        }
        return ready.size() - before;
    }
}
