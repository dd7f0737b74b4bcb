package chunklab.check;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Overlapping requests and one interleaving of the work that they cause.
 *
 * @param delays in microseconds, used over and over: for each step's cost, and for how late each task starts
 */
public record Workload(int workers, List<Integer> delays, List<Request> requests) {
    /**
     * A ticket that lets a chunk reach a status, and a request for that status.
     *
     * @param step counted back from FULL, modulo the pyramid's steps
     * @param waitMicros how long work runs before the next request
     * @param withdrawn whether the ticket is then removed, finished or not
     */
    public record Request(int x, int z, int step, int waitMicros, boolean withdrawn) {}

    public static Workload random(Random random) {
        return new Workload(
                1 + random.nextInt(8),
                random.ints(1 + random.nextInt(12), 0, 300).boxed().toList(),
                Stream.generate(() -> new Request(
                                random.nextInt(5),
                                random.nextInt(5),
                                Math.max(0, random.nextInt(14) - 4),
                                random.nextInt(50_000),
                                random.nextInt(4) == 0))
                        .limit(1L + random.nextInt(5))
                        .toList());
    }

    public LongSupplier delayNanos() {
        AtomicInteger next = new AtomicInteger();
        return () -> delays.isEmpty() ? 0 : 1000L * delays.get(next.getAndIncrement() % delays.size());
    }
}
