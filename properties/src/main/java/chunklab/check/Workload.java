package chunklab.check;

import java.util.ArrayList;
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
    public record Request(int x, int z, int step, int waitMicros, boolean withdrawn) {
        List<Integer> numbers() {
            return List.of(x, z, step, waitMicros, withdrawn ? 1 : 0);
        }

        static Request of(List<Integer> numbers) {
            return new Request(numbers.get(0), numbers.get(1), numbers.get(2), numbers.get(3), numbers.get(4) != 0);
        }
    }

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

    /** The same requests in another part of the world. */
    public Workload movedBy(int dx, int dz) {
        return new Workload(
                workers,
                delays,
                requests.stream()
                        .map(one -> new Request(one.x + dx, one.z + dz, one.step, one.waitMicros, one.withdrawn))
                        .toList());
    }

    /**
     * Each differs in one respect: it starts at the origin, it has fewer requests, delays or workers, or it has a smaller
     * number in a request.
     */
    List<Workload> simpler() {
        List<Workload> simpler = new ArrayList<>();
        simpler.add(movedBy(
                -requests.stream().mapToInt(Request::x).min().orElse(0),
                -requests.stream().mapToInt(Request::z).min().orElse(0)));
        for (int index = 0; index < requests.size(); index++) {
            simpler.add(new Workload(workers, delays, replaced(requests, index, List.of())));
        }
        for (int index = 0; index < delays.size(); index++) {
            simpler.add(new Workload(workers, replaced(delays, index, List.of()), requests));
        }
        for (int fewer = 1; fewer < workers; fewer++) {
            simpler.add(new Workload(fewer, delays, requests));
        }
        for (int index = 0; index < requests.size(); index++) {
            List<Integer> numbers = requests.get(index).numbers();
            for (int place = 0; place < numbers.size(); place++) {
                for (int smaller : List.of(0, numbers.get(place) / 2)) {
                    Request request = Request.of(replaced(numbers, place, List.of(smaller)));
                    simpler.add(new Workload(workers, delays, replaced(requests, index, List.of(request))));
                }
            }
        }
        return simpler.stream().filter(other -> !other.equals(this)).distinct().toList();
    }

    private static <T> List<T> replaced(List<T> list, int index, List<T> instead) {
        return Stream.of(list.subList(0, index), instead, list.subList(index + 1, list.size()))
                .flatMap(List::stream)
                .toList();
    }

    public LongSupplier delayNanos() {
        AtomicInteger next = new AtomicInteger();
        return () -> delays.isEmpty() ? 0 : 1000L * delays.get(next.getAndIncrement() % delays.size());
    }
}
