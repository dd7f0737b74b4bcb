package chunklab.region;

import chunklab.exec.Futures;
import chunklab.exec.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Runs jobs that mostly wait for a disk on several threads at once, since syncs that are issued together share the
 * drive's flushes. The caller takes jobs too, and waits only for those that another thread has begun. So it ends even
 * if it gets no help.
 */
final class SideBySide {
    private static final int MOST_THREADS = 32;

    private final Queue<Runnable> jobs = new ConcurrentLinkedQueue<>();
    private final List<CompletableFuture<?>> results = new ArrayList<>();

    /** The future is done, with whatever the job throws, when {@link #run} returns. */
    CompletableFuture<?> add(Callable<?> job) {
        CompletableFuture<?> result = Futures.call(jobs::add, job);
        results.add(result);
        return result;
    }

    void run(Threads threads) throws IOException {
        try {
            for (int helpers = Math.min(MOST_THREADS, jobs.size()) - 1; helpers > 0; helpers--) {
                threads.io().execute(this::work);
            }
        } catch (RuntimeException | OutOfMemoryError closedOrNoMoreThreads) {
            // Whoever is at work already does the rest.
        }
        work();
        threads.await(Futures.all(results).exceptionally(inItsResult -> null));
    }

    private void work() {
        for (Runnable job; (job = jobs.poll()) != null; ) {
            job.run();
        }
    }
}
