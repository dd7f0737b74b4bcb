package chunklab.exec;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Where work runs and how time passes. */
public interface Threads extends AutoCloseable {
    /** Real threads, with the game's pool size: one fewer than the processors, and at least one. */
    static Threads real() {
        return real(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
    }

    static Threads real(int workers) {
        return new RealThreads(workers);
    }

    /** The shared pool of {@link #workerCount()} threads. Its tasks start in order and never wait for each other. */
    Executor workers();

    int workerCount();

    /** As many threads as there are tasks, for work that waits for a disk. */
    Executor io();

    /** True only if no task is running or queued. Whoever then still waits for one of them waits in vain. */
    boolean isIdle();

    /** A monotonic clock. */
    long nanoTime();

    /** Suspends the caller until it is unparked, until the time is up, or for no reason. An earlier unpark counts. */
    void park(long nanos);

    void unpark(Thread thread);

    /**
     * Waits for running and queued tasks, interrupting none, and ends every thread. An interrupt of the caller stays
     * set, and does not end the wait.
     */
    @Override
    void close();

    /**
     * Blocks until the future is done, and returns its value.
     *
     * @throws IOException the future's own failure; an unchecked one is thrown as it is
     */
    default <T extends @Nullable Object> T await(CompletableFuture<T> future) throws IOException {
        Thread waiter = Thread.currentThread();
        if (!future.isDone()) {
            Futures.whenDone(future, failure -> unpark(waiter));
        }
        boolean interrupted = false;
        while (!future.isDone()) {
            park(Long.MAX_VALUE);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            waiter.interrupt();
        }
        return Futures.valueOf(future);
    }
}
