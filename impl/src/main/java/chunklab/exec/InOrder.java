package chunklab.exec;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** Works on all cores with only a few items under way, so that memory does not grow with the world. */
public final class InOrder {
    /** Hears of each result in the items' order, on the calling thread. {@code done} counts this one too. */
    @FunctionalInterface
    public interface Collector<I, R> {
        void add(I item, R result, int done) throws IOException;
    }

    private InOrder() {}

    /** No work is still under way when this returns or throws. */
    public static <I, R> void run(List<I> items, Futures.IOFunction<I, R> work, Collector<I, R> collector)
            throws IOException {
        run(items, Long.MAX_VALUE, work, collector);
    }

    /** The same on fewer cores, for work that takes much memory. It always gets one. */
    public static <I, R> void run(
            List<I> items, long mostAtOnce, Futures.IOFunction<I, R> work, Collector<I, R> collector)
            throws IOException {
        int cores = (int) Math.max(1, Math.min(mostAtOnce, Runtime.getRuntime().availableProcessors()));
        try (Threads threads = Threads.real(cores)) {
            Queue<CompletableFuture<R>> underWay = new ArrayDeque<>();
            for (int begun = 0, done = 0; done < items.size(); done++) {
                for (; begun < items.size() && underWay.size() < 4 * threads.workerCount(); begun++) {
                    I item = items.get(begun);
                    underWay.add(Futures.call(threads.workers(), () -> work.apply(item)));
                }
                collector.add(items.get(done), threads.await(underWay.remove()), done + 1);
            }
        }
    }
}
