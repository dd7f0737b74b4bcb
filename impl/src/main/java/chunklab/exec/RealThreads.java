package chunklab.exec;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

final class RealThreads implements Threads {
    /** A thread that runs out of memory may die without waking anyone, so no sleep is longer than this. */
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final int workerCount;
    private final Set<Thread> started = ConcurrentHashMap.newKeySet();
    private final ThreadPoolExecutor workerPool;
    private final ExecutorService ioPool = Executors.newCachedThreadPool(named("IO-Worker-"));

    /**
     * Tasks that are queued or running. They hand work from one pool to the other, so neither may shut down until this
     * is zero.
     */
    private final AtomicInteger unfinished = new AtomicInteger();

    private volatile @Nullable Thread closer;

    RealThreads(int workerCount) {
        if (workerCount < 1) {
            throw new IllegalArgumentException("a pool needs at least one worker, not " + workerCount);
        }
        this.workerCount = workerCount;
        this.workerPool = new ThreadPoolExecutor(
                workerCount, workerCount, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named("Worker-Main-"));
    }

    @Override
    public Executor workers() {
        return task -> submit(workerPool, task);
    }

    @Override
    public int workerCount() {
        return workerCount;
    }

    @Override
    public Executor io() {
        return task -> submit(ioPool, task);
    }

    @Override
    public boolean isIdle() {
        return unfinished.get() == 0;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void park(long nanos) {
        LockSupport.parkNanos(Math.min(nanos, LONGEST_SLEEP_NANOS));
        if (!workerPool.getQueue().isEmpty()) {
            // The pool replaces a dead worker only if there is memory for that at the time.
            workerPool.prestartCoreThread();
        }
    }

    @Override
    public void unpark(Thread thread) {
        LockSupport.unpark(thread);
    }

    @Override
    public void close() {
        closer = Thread.currentThread();
        boolean interrupted = false;
        while (!isIdle()) {
            park(Long.MAX_VALUE);
            interrupted |= Thread.interrupted();
        }
        workerPool.shutdown();
        ioPool.shutdown();
        while (true) {
            try {
                awaitEveryThread();
                break;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Until a pool terminates it may replace a thread whose task threw, and its threads end only after it does. */
    private void awaitEveryThread() throws InterruptedException {
        workerPool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        ioPool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        for (Thread thread : started) {
            thread.join();
        }
    }

    private void submit(ExecutorService pool, Runnable task) {
        if (pool.isShutdown()) {
            throw new IllegalStateException("these threads are closed");
        }
        // Not an AtomicBoolean, whose first use takes memory: a task must be counted off even if there is none.
        AtomicInteger counted = new AtomicInteger(1);
        Runnable turn = () -> {
            try {
                task.run();
            } finally {
                finish(counted);
            }
        };
        unfinished.incrementAndGet();
        try {
            pool.execute(turn);
        } catch (RuntimeException | Error refused) {
            finish(counted);
            throw refused;
        }
    }

    /** A pool that throws may have queued the task first, so this can be called twice for one task. */
    private void finish(AtomicInteger counted) {
        if (counted.getAndSet(0) == 1 && unfinished.decrementAndGet() == 0 && closer != null) {
            LockSupport.unpark(closer);
        }
    }

    private ThreadFactory named(String prefix) {
        AtomicInteger number = new AtomicInteger();
        return body -> {
            started.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
            Thread thread = new Thread(body, prefix + number.incrementAndGet());
            thread.setDaemon(true);
            started.add(thread);
            return thread;
        };
    }
}
