package chunklab.generators;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;

/** Numbers that pick from something whose size is known only when the case runs. They shrink to its first. */
public final class Picks {
    private Picks() {}

    /** Take it modulo the size. */
    public static Arbitrary<Integer> any() {
        return Arbitraries.integers()
                .between(0, 1 << 20)
                .withDistribution(RandomDistribution.uniform())
                .withoutEdgeCases();
    }
}
