package chunklab.sim;

import chunklab.exec.Threads;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/** Tasks that run when the caller waits. One can vanish, as it does with a thread that runs out of memory. */
public final class DroppingThreads implements Threads {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private int workerTasksBeforeDrop = -1;

    public void dropWorkerTask(int tasksBefore) {
        workerTasksBeforeDrop = tasksBefore;
    }

    @Override
    public Executor workers() {
        return task -> tasks.add(workerTasksBeforeDrop-- == 0 ? () -> {} : task);
    }

    @Override
    public Executor io() {
        return tasks::add;
    }

    @Override
    public boolean isIdle() {
        return tasks.isEmpty();
    }

    @Override
    public int workerCount() {
        return 1;
    }

    @Override
    public long nanoTime() {
        return 0;
    }

    @Override
    public void park(long nanos) {
        if (tasks.isEmpty()) {
            throw new AssertionError("this wait would hang");
        }
        tasks.remove().run();
    }

    @Override
    public void unpark(Thread thread) {}

    @Override
    public void close() {}
}
