package chunklab.generators;

import chunklab.check.Workload;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Overlapping requests around the origin, with a pool and the timings of its work. */
public final class Workloads {
    /** How far a request is from the origin at most. */
    public static final int SPREAD = 2;

    private Workloads() {}

    public static Arbitrary<Workload> any() {
        Arbitrary<Workload.Request> requests = Combinators.combine(
                        Places.within(SPREAD),
                        Arbitraries.of(0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9),
                        Arbitraries.integers().between(0, 50_000),
                        Arbitraries.of(false, false, true))
                .as((chunk, step, wait, withdrawn) ->
                        new Workload.Request(chunk.x(), chunk.z(), step, wait, withdrawn));
        return of(8, requests.list().ofMinSize(1).ofMaxSize(5));
    }

    public static Arbitrary<Workload> timingsOnly(int mostWorkers) {
        return of(mostWorkers, Arbitraries.just(List.of()));
    }

    private static Arbitrary<Workload> of(int mostWorkers, Arbitrary<List<Workload.Request>> requests) {
        return Combinators.combine(
                        Arbitraries.integers().between(1, mostWorkers),
                        Arbitraries.integers().between(0, 300).list().ofMaxSize(12),
                        requests)
                .as(Workload::new);
    }
}
