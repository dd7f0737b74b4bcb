package chunklab.exec;

import chunklab.Internal;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Works on many items at once with only a few under way, so that memory does not grow with their number. */
@Internal
public final class InOrder {
    private static final int UNDER_WAY_PER_WORKER = 4;

    /** Hears of each result in the items' order, on the calling thread. {@code done} counts this one too. */
    @FunctionalInterface
    public interface Collector<I, R> {
        void add(I item, R result, int done) throws IOException;
    }

    private InOrder() {}

    /** On all cores. */
    public static <I, R> void run(List<I> items, Futures.IOFunction<I, R> work, Collector<I, R> collector)
            throws IOException {
        run(items, Long.MAX_VALUE, work, collector);
    }

    /** On fewer cores, for work that takes much memory. It always gets one. */
    public static <I, R> void run(
            List<I> items, long mostAtOnce, Futures.IOFunction<I, R> work, Collector<I, R> collector)
            throws IOException {
        int cores = (int) Math.max(1, Math.min(mostAtOnce, Runtime.getRuntime().availableProcessors()));
        try (Threads threads = Threads.real(cores)) {
            run(threads, items, work, collector);
        }
    }

    /** Once a failure's turn has come no more items are begun, and it is thrown when those that have begun have ended. */
    public static <I, R> void run(
            Threads threads, List<I> items, Futures.IOFunction<I, R> work, Collector<I, R> collector)
            throws IOException {
        AtomicBoolean stopped = new AtomicBoolean();
        Queue<CompletableFuture<Optional<R>>> underWay = new ArrayDeque<>();
        try {
            for (int begun = 0, done = 0; done < items.size(); done++) {
                for (;
                        begun < items.size() && underWay.size() < UNDER_WAY_PER_WORKER * threads.workerCount();
                        begun++) {
                    I item = items.get(begun);
                    underWay.add(Futures.call(
                            threads.workers(),
                            () -> stopped.get() ? Optional.<R>empty() : Optional.of(work.apply(item))));
                }
                collector.add(items.get(done), threads.await(underWay.remove()).orElseThrow(), done + 1);
            }
        } finally {
            stopped.set(true);
            threads.await(Futures.all(List.copyOf(underWay)).handle((all, failure) -> true));
        }
    }
}
