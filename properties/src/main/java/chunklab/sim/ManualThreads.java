package chunklab.sim;

import chunklab.exec.Threads;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/** No threads at all: tasks wait in one queue until the caller runs them, or waits. Time stands still. */
public final class ManualThreads implements Threads {
    private final Queue<Runnable> tasks = new ArrayDeque<>();

    public void runAll() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    /** Says whether there was one. */
    public boolean runNext() {
        Runnable next = tasks.poll();
        if (next != null) {
            next.run();
        }
        return next != null;
    }

    @Override
    public Executor workers() {
        return tasks::add;
    }

    @Override
    public int workerCount() {
        return 1;
    }

    @Override
    public Executor io() {
        return tasks::add;
    }

    /** Never, so that a wait in vain fails in {@link #park}, and no test takes it for a thread's death. */
    @Override
    public boolean isIdle() {
        return false;
    }

    @Override
    public long nanoTime() {
        return 0;
    }

    @Override
    public void park(long nanos) {
        if (!runNext()) {
            throw new IllegalStateException("nothing is left that could end this wait");
        }
    }

    @Override
    public void unpark(Thread thread) {
        // The only thread is the one that is running.
    }

    @Override
    public void close() {
        runAll();
    }
}
