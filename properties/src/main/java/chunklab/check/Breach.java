package chunklab.check;

import chunklab.sim.Standstill;
import java.util.function.Supplier;

/** What was found instead of a guarantee. */
final class Breach extends AssertionError {
    private static final long serialVersionUID = 1L;

    final Guarantee guarantee;

    Breach(Guarantee guarantee, String found) {
        super(found);
        this.guarantee = guarantee;
    }

    static void unless(boolean holds, Guarantee guarantee, Supplier<String> found) {
        if (!holds) {
            throw new Breach(guarantee, found.get());
        }
    }

    boolean isStandstill() {
        return getCause() instanceof Standstill;
    }

    /** Whatever else a run throws is a breach too. */
    static Breach of(Throwable thrown) {
        if (thrown instanceof Breach breach) {
            return breach;
        }
        Breach breach = new Breach(
                Guarantee.NOTHING_THROWS_OR_BLOCKS,
                thrown instanceof Standstill ? String.valueOf(thrown.getMessage()) : thrown.toString());
        breach.initCause(thrown);
        return breach;
    }
}
