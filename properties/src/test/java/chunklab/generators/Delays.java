package chunklab.generators;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Timings for virtual cores, used round and round. They shrink to none, which is the plainest interleaving. */
public record Delays(List<Integer> nanos) {
    public static Arbitrary<Delays> upTo(int most) {
        return Arbitraries.integers().between(0, most).list().ofMaxSize(23).map(Delays::new);
    }

    public LongSupplier cycle() {
        AtomicInteger next = new AtomicInteger();
        return () -> nanos.isEmpty() ? 0 : nanos.get(next.getAndIncrement() % nanos.size());
    }
}
