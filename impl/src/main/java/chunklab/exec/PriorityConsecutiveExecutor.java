package chunklab.exec;

import chunklab.Internal;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lane with priorities: it borrows threads from a pool, runs one task at a time, and always takes the oldest task of
 * the lowest-numbered priority that has one.
 *
 * <p>{@code registered} is true from when the lane is handed to the pool until its turn there ends, so two turns never
 * overlap, and its volatile writes order each task before the next. A submitter queues and then tries to register; a
 * turn clears the flag and then looks at the queues. One of the two sees the other, so no task is stranded. The
 * property is {@code aLaneNeverRunsTwoTasksAtOnceAndLosesNone}. Once the pool is closed, the submitter takes the turn.
 */
@Internal
public final class PriorityConsecutiveExecutor {
    private final Executor pool;
    private final List<Queue<Runnable>> queues;
    private final int tasksPerTurn;
    private final AtomicBoolean registered = new AtomicBoolean();

    /** A lane that keeps its thread for as long as it has tasks. */
    public PriorityConsecutiveExecutor(Executor pool, int priorities) {
        this(pool, priorities, Integer.MAX_VALUE);
    }

    PriorityConsecutiveExecutor(Executor pool, int priorities, int tasksPerTurn) {
        this.pool = Futures.orCaller(pool);
        this.tasksPerTurn = tasksPerTurn;
        this.queues = Stream.<Queue<Runnable>>generate(ConcurrentLinkedQueue::new)
                .limit(priorities)
                .toList();
    }

    public Executor at(int priority) {
        Queue<Runnable> queue = queues.get(priority);
        return task -> {
            queue.add(task);
            register();
        };
    }

    private void register() {
        if (registered.compareAndSet(false, true)) {
            try {
                pool.execute(this::takeTurn);
            } catch (Error noThread) {
                registered.set(false);
                throw noThread;
            }
        }
    }

    private void takeTurn() {
        try {
            Queue<Runnable> queue;
            for (int ran = 0; ran < tasksPerTurn && (queue = firstWithTasks()) != null; ran++) {
                queue.remove().run();
            }
        } finally {
            registered.set(false);
            if (firstWithTasks() != null) {
                register();
            }
        }
    }

    private @Nullable Queue<Runnable> firstWithTasks() {
        for (Queue<Runnable> queue : queues) {
            if (!queue.isEmpty()) {
                return queue;
            }
        }
        return null;
    }
}
