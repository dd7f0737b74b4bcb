package chunklab.exec;

import chunklab.Internal;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** Gathers jobs that mostly wait for a disk, for several threads: syncs that are issued together share the drive's flushes. */
@Internal
public final class SideBySide implements Executor {
    private final Queue<Runnable> jobs = new ConcurrentLinkedQueue<>();

    @Override
    public void execute(Runnable job) {
        jobs.add(job);
    }

    /** Takes jobs until none is left. Others may still be under way on the threads that took them. */
    public void work() {
        for (Runnable job; (job = jobs.poll()) != null; ) {
            job.run();
        }
    }
}
