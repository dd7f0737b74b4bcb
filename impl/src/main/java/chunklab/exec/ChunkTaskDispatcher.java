package chunklab.exec;

import chunklab.grid.ChunkPos;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

/**
 * Feeds an executor one chunk's tasks at a time, lowest level first, and polls again only when they have all returned.
 * So nothing waits in the executor, where a change of level could no longer move it.
 *
 * <p>Its state belongs to a mailbox with four priorities. Re-sorts come first and polls last, so a poll sees every
 * level change and submission that was made before it.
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

    /** {@code pool} runs the mailbox. Levels outside the buckets count as the nearest bucket. */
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

    /** A dispatcher whose chunks stay in flight until they are {@linkplain #release released}. */
    public static ChunkTaskDispatcher throttling(Executor target, Executor pool, int bucketCount, int maxInFlight) {
        return new ChunkTaskDispatcher(target, pool, bucketCount, maxInFlight);
    }

    /** The level is read when the task is queued, so a re-sort that overtakes the submission is not lost. */
    public void submit(ChunkPos chunk, IntSupplier level, Runnable task) {
        submissions.execute(() -> {
            queue.add(chunk, level.getAsInt(), task);
            wake();
        });
    }

    public void onLevelChange(ChunkPos chunk, int level) {
        resorts.execute(() -> queue.resort(chunk, level));
    }

    /** Frees the chunk's place under the throttle. */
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
