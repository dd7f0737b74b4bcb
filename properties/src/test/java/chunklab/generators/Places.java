package chunklab.generators;

import chunklab.grid.ChunkPos;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Chunks anywhere in the world. They shrink to the origin. */
public final class Places {
    /** The last chunk that a block's coordinates can name. */
    private static final int LAST = (1 << 21) - 1;

    private Places() {}

    /** Each coordinate is near the origin, or anywhere, or at the edge, with a third of a chance. */
    public static Arbitrary<ChunkPos> anywhere() {
        Arbitrary<Integer> coordinate = Combinators.combine(
                        Arbitraries.of(33, LAST, 0), Arbitraries.integers().between(-LAST, LAST))
                .as((range, any) -> range > 0 ? any % range : any < 0 ? -LAST : LAST);
        return Combinators.combine(coordinate, coordinate).as(ChunkPos::new).withoutEdgeCases();
    }

    /** Offsets from a place. */
    public static Arbitrary<ChunkPos> within(int rings) {
        Arbitrary<Integer> offset = Arbitraries.integers().between(-rings, rings);
        return Combinators.combine(offset, offset).as(ChunkPos::new);
    }

    public static ChunkPos clamp(ChunkPos chunk, int limit) {
        return new ChunkPos(Math.max(-limit, Math.min(limit, chunk.x())), Math.max(-limit, Math.min(limit, chunk.z())));
    }
}
