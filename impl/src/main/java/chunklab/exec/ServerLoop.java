package chunklab.exec;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The server thread's inbox. Any thread may post to it; tasks run only when the server thread drains it, which it also
 * does while it waits. So the thread that is blocked on a chunk is the one that finishes it.
 */
public final class ServerLoop implements Executor {
    private final Threads threads;
    private final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();

    /** Set before the waiter's last look at the inbox, and read after a poster's add, so no wake-up is missed. */
    private volatile @Nullable Thread waiter;

    public ServerLoop(Threads threads) {
        this.threads = threads;
    }

    @Override
    public void execute(Runnable task) {
        inbox.add(task);
        Thread parked = waiter;
        if (parked != null) {
            threads.unpark(parked);
        }
    }

    /** Runs the tasks that are queued now, and not those that arrive meanwhile. */
    public void runQueued() {
        for (int left = inbox.size(); left > 0; left--) {
            runOne();
        }
    }

    private boolean runOne() {
        Runnable task = inbox.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }

    /**
     * Runs tasks until {@code done}, which may only change through a task, or until the time is up.
     *
     * @param idleWork tried whenever the inbox is empty; returns whether it did anything
     */
    public void runUntil(BooleanSupplier done, long timeoutNanos, BooleanSupplier idleWork) {
        long start = threads.nanoTime();
        boolean interrupted = false;
        while (!done.getAsBoolean()) {
            long left = timeoutNanos == Long.MAX_VALUE ? timeoutNanos : timeoutNanos - (threads.nanoTime() - start);
            if (left <= 0) {
                break;
            }
            if (!runOne() && !idleWork.getAsBoolean()) {
                waiter = Thread.currentThread();
                if (inbox.isEmpty()) {
                    threads.park(left);
                    interrupted |= Thread.interrupted();
                }
                waiter = null;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
