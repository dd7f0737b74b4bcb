package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * How the chunks that a world and a backup both have compare, in a sample.
 *
 * @param identical have the very same NBT
 * @param alike share their deepest blocks, or two sections of them, or an entity
 * @param rebuilt have the same biomes, but other blocks or a past that does not fit: players could do that to a few
 * @param other have other biomes
 */
record Likeness(int identical, int alike, int rebuilt, int other) {
    static final Likeness NONE = new Likeness(0, 0, 0, 0);

    private static final Likeness IDENTICAL = new Likeness(1, 0, 0, 0);
    private static final Likeness ALIKE = new Likeness(0, 1, 0, 0);
    private static final Likeness REBUILT = new Likeness(0, 0, 1, 0);
    private static final Likeness OTHER = new Likeness(0, 0, 0, 1);

    private static final int SAMPLE_OF_A_REGION = 24;
    private static final int MOST_REBUILT = 15;
    private static final int FEWEST_AGAINST_ONE_FILE = 8;

    /** Odd, so that stepping by it visits every slot, and far from the last. */
    private static final int STRIDE = 397;

    /** The {@code chosen} chunks are expected to differ, so only their agreeing counts. */
    static Likeness of(RegionSource own, RegionSource saved, Set<ChunkPos> chosen) throws IOException {
        Likeness sum = NONE;
        for (int step = 0; step < RegionPos.CHUNKS && sum.compared() < SAMPLE_OF_A_REGION; step++) {
            ChunkPos chunk = own.evidence().pos().chunkAt(step * STRIDE % RegionPos.CHUNKS);
            Optional<Copy> now = saved.hasOrHad(chunk) ? own.best(chunk) : Optional.empty();
            Optional<Copy> then = now.isPresent() ? saved.best(chunk) : Optional.empty();
            Likeness one = then.isPresent() ? of(now.get(), then.get()) : NONE;
            sum = chosen.contains(chunk) && one.agreeing() == 0 ? sum : sum.plus(one);
        }
        return sum;
    }

    private static Likeness of(Copy now, Copy then) throws IOException {
        if (now.says().chunk().isEmpty()) {
            return NONE;
        } else if (now.digest() == then.digest()) {
            return IDENTICAL;
        } else if (!now.says().terrain()) {
            return Collections.disjoint(idsIn(now), idsIn(then)) ? NONE : ALIKE;
        }
        Landscape a = Landscape.of(now);
        Landscape b = Landscape.of(then);
        if (!a.canBeComparedWith(b)) {
            return NONE;
        } else if (a.sharesBlocksWith(b) && (a.hasTheBiomesOf(b) || a.dataVersion() != b.dataVersion())) {
            return a.couldHaveThePastOf(b) ? ALIKE : REBUILT;
        }
        return a.hasTheBiomesOf(b) ? REBUILT : OTHER;
    }

    private static Set<UUID> idsIn(Copy copy) throws IOException {
        return SavedEntities.in(copy).stream()
                .flatMap(entity -> SavedEntities.idOf(entity).stream())
                .collect(Collectors.toSet());
    }

    Likeness plus(Likeness more) {
        return new Likeness(identical + more.identical, alike + more.alike, rebuilt + more.rebuilt, other + more.other);
    }

    int compared() {
        return agreeing() + rebuilt + other;
    }

    double identicalShare() {
        return identical / Math.max(1.0, compared());
    }

    /** Without a seed to go by. */
    boolean proves() {
        return agreeing() > rebuilt + other;
    }

    /** Even if the seed is the same. */
    boolean refutes() {
        return other > agreeing() || rebuilt > agreeing() + MOST_REBUILT;
    }

    /** Of one file, in a backup that has proved itself elsewhere. */
    boolean isPlainlyAnother() {
        return refutes() && compared() >= FEWEST_AGAINST_ONE_FILE;
    }

    private int agreeing() {
        return identical + alike;
    }
}
