package chunklab.exec;

import chunklab.Internal;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The server thread's inbox. Any thread may post to it; tasks run only when the server thread drains it, which it also
 * does while it waits. So the thread that is blocked on a chunk is the one that finishes it.
 */
@Internal
public final class ServerLoop implements Executor {
    private final Threads threads;
    private final boolean otherThreads;
    private final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();

    /** Set before the waiter's last look at the inbox, and read after a poster's add, so no wake-up is missed. */
    private volatile @Nullable Thread waiter;

    public ServerLoop(Threads threads) {
        this(threads, false);
    }

    /**
     * {@code otherThreads} says that work may also run on threads that {@code threads} does not know of. Idle pools
     * then prove nothing, so {@link #runWhileBusy} never gives up.
     */
    public ServerLoop(Threads threads, boolean otherThreads) {
        this.otherThreads = otherThreads;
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
        while (!done.getAsBoolean()) {
            long left = timeoutNanos == Long.MAX_VALUE ? timeoutNanos : timeoutNanos - (threads.nanoTime() - start);
            if (left <= 0) {
                break;
            }
            if (!runOne() && !idleWork.getAsBoolean()) {
                sleep(left);
            }
        }
    }

    /**
     * Runs tasks and {@code work} until {@code done}. If the inbox is empty and every thread is idle first, nothing is
     * left that could make it true, and this returns false. That happens when a thread has died with its work, and
     * would otherwise be a hang.
     *
     * @param work returns whether it did anything
     */
    public boolean runWhileBusy(BooleanSupplier done, BooleanSupplier work) {
        while (!done.getAsBoolean()) {
            if (!work.getAsBoolean()) {
                while ((otherThreads || !threads.isIdle()) && inbox.isEmpty()) {
                    sleep(Long.MAX_VALUE);
                }
                if (inbox.isEmpty()) {
                    return false;
                }
                runQueued();
            }
        }
        return true;
    }

    /** The same for a future that only these threads and tasks can complete. Says whether it is done. */
    public boolean runWhileBusy(CompletableFuture<?> future, BooleanSupplier work) {
        if (!future.isDone()) {
            Futures.whenDone(future, this, wakeUp -> {});
        }
        return runWhileBusy(future::isDone, work);
    }

    /** An interrupt would end every sleep at once, so it is put aside meanwhile. */
    private void sleep(long nanos) {
        boolean interrupted = Thread.interrupted();
        waiter = Thread.currentThread();
        try {
            if (inbox.isEmpty()) {
                threads.park(nanos);
            }
        } finally {
            waiter = null;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
