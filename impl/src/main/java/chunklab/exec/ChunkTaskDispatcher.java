package chunklab.exec;

import chunklab.grid.ChunkPos;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

/**
 * Feeds an executor one chunk's tasks at a time, lowest level first, and takes the next chunk only when they have all
 * returned. So work waits here, where a change of level can still move it, and not in the executor.
 *
 * <p>It needs no lock, because every call becomes a message on a lane of its own, the <em>mailbox</em>. That has four
 * priorities. Changes of level come first and taking the next chunk last, so each choice sees every change and
 * submission that was made before it.
 */
public final class ChunkTaskDispatcher {
    private final Executor target;
    private final int maxInFlight;
    private final Executor resorts;
    private final Executor releases;
    private final Executor submissions;
    private final Executor polls;

    private final ChunkTaskPriorityQueue queue;
    private final Set<ChunkPos> inFlight = new HashSet<>();
    private boolean busy;

    /** {@code pool} runs the mailbox. Levels go from 0 to {@code bucketCount - 1}; others count as the nearer end. */
    public ChunkTaskDispatcher(Executor target, Executor pool, int bucketCount) {
        this(target, pool, bucketCount, Integer.MAX_VALUE);
    }

    private ChunkTaskDispatcher(Executor target, Executor pool, int bucketCount, int maxInFlight) {
        this.target = target;
        this.maxInFlight = maxInFlight;
        this.queue = new ChunkTaskPriorityQueue(bucketCount);
        PriorityConsecutiveExecutor mailbox = new PriorityConsecutiveExecutor(pool, 4);
        this.resorts = mailbox.at(0);
        this.releases = mailbox.at(1);
        this.submissions = mailbox.at(2);
        this.polls = mailbox.at(3);
    }

    /**
     * A dispatcher that hands over no more while {@code maxInFlight} chunks are <em>in flight</em>: handed over, and
     * not yet {@linkplain #release released}.
     */
    public static ChunkTaskDispatcher throttling(Executor target, Executor pool, int bucketCount, int maxInFlight) {
        return new ChunkTaskDispatcher(target, pool, bucketCount, maxInFlight);
    }

    /**
     * The level is read only when the mailbox queues the task. A change of level may overtake this message, and find no
     * task to move.
     */
    public void submit(ChunkPos chunk, IntSupplier level, Runnable task) {
        submissions.execute(() -> {
            queue.add(chunk, level.getAsInt(), task);
            wake();
        });
    }

    public void onLevelChange(ChunkPos chunk, int level) {
        resorts.execute(() -> queue.resort(chunk, level));
    }

    /** For a {@linkplain #throttling throttling} dispatcher: the chunk is no longer in flight, so another may be. */
    public void release(ChunkPos chunk) {
        releases.execute(() -> {
            inFlight.remove(chunk);
            wake();
        });
    }

    private void wake() {
        if (!busy) {
            busy = true;
            polls.execute(this::poll);
        }
    }

    private void poll() {
        ChunkTaskPriorityQueue.ChunkTasks next = inFlight.size() < maxInFlight ? queue.poll() : null;
        if (next == null) {
            busy = false;
            return;
        }
        if (maxInFlight != Integer.MAX_VALUE) {
            inFlight.add(next.chunk());
        }
        AtomicInteger running = new AtomicInteger(next.tasks().size());
        for (Runnable task : next.tasks()) {
            target.execute(() -> {
                try {
                    task.run();
                } finally {
                    if (running.decrementAndGet() == 0) {
                        polls.execute(this::poll);
                    }
                }
            });
        }
    }
}
