package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.CompoundTag;
import chunklab.region.Fault;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** How the chunks that a world and a backup both have compare, in a sample. */
final class Likeness {
    private static final int SAMPLE_OF_A_REGION = 24;
    private static final int MOST_REBUILT = 15;
    private static final int FEWEST_AGAINST_ONE_FILE = 8;
    private static final int FEWEST_STRANGERS = 4;

    /** Pruning, or a roll-back, turns back the clocks of fewer chunks than one in this many. */
    private static final int FORKED_SHARE = 5;

    /** Odd, so that stepping by it visits every slot, and far from the last. */
    private static final int STRIDE = 397;

    private enum Sign {
        IDENTICAL,
        /** They share their deepest blocks, or two sections of them, or an entity. */
        ALIKE,
        /** They have the same biomes, but other blocks: players could do that to a few. */
        REBUILT,
        /** They have other biomes, or the backup's is of a game newer than the world's. */
        OTHER,
        /** Their land cannot be compared, as across 1.18, but their clocks can. */
        CLOCKS_ONLY,
        /** Both have animals, and none is the same. The seed does not decide their ids. */
        STRANGERS,
        /** The world's present version is from before the backup's. */
        BEHIND,
        /** The backup's is from before the world's. */
        AHEAD,
        /** Players have spent less time near the later one. */
        TURNED_BACK
    }

    private final Map<Sign, Integer> counts = new EnumMap<>(Sign.class);

    /** The {@code chosen} chunks are expected to differ, so only their agreeing counts. */
    Likeness add(RegionSource own, RegionSource saved, Set<ChunkPos> chosen) throws IOException {
        int enough = compared() + SAMPLE_OF_A_REGION;
        for (int step = 0; step < RegionPos.CHUNKS && compared() < enough; step++) {
            ChunkPos chunk = own.evidence().pos().chunkAt(step * STRIDE % RegionPos.CHUNKS);
            for (Sign sign : signsOf(chunk, own, saved)) {
                if (!chosen.contains(chunk)
                        || sign == Sign.IDENTICAL
                        || sign == Sign.ALIKE
                        || sign == Sign.CLOCKS_ONLY) {
                    counts.merge(sign, 1, Integer::sum);
                }
            }
        }
        return this;
    }

    private static List<Sign> signsOf(ChunkPos chunk, RegionSource own, RegionSource saved) throws IOException {
        Copy now = saved.hasOrHad(chunk) ? own.best(chunk).orElse(null) : null;
        Copy then = now == null ? null : saved.best(chunk).orElse(null);
        if (now != null && saved.evidence().faultOf(chunk).equals(Optional.of(Fault.NEWER_THAN_WORLD))) {
            return List.of(Sign.OTHER);
        } else if (now == null || then == null || now.says().chunk().isEmpty()) {
            return List.of();
        } else if (now.digest() == then.digest()) {
            return List.of(Sign.IDENTICAL);
        } else if (!now.says().terrain()) {
            return signsOf(SavedEntities.in(now), SavedEntities.in(then));
        }
        Landscape a = Landscape.of(now);
        Landscape b = Landscape.of(then);
        Sign land = a.canBeComparedWith(b) ? Sign.ALIKE : Sign.CLOCKS_ONLY;
        if (!a.finished() || !b.finished()) {
            return List.of();
        } else if (land == Sign.ALIKE
                && (!a.sharesBlocksWith(b) || !(a.hasTheBiomesOf(b) || a.dataVersion() != b.dataVersion()))) {
            return List.of(a.hasTheBiomesOf(b) ? Sign.REBUILT : Sign.OTHER);
        } else if (!a.couldHaveThePastOf(b)) {
            return List.of(land, Sign.TURNED_BACK);
        }
        boolean behind = a.tick() < b.tick();
        return a.tick() != b.tick() && isPresentVersion(chunk, behind ? own : saved)
                ? List.of(land, behind ? Sign.BEHIND : Sign.AHEAD)
                : List.of(land);
    }

    private static List<Sign> signsOf(List<CompoundTag> now, List<CompoundTag> then) {
        if (!Collections.disjoint(idsOf(now), idsOf(then))) {
            return List.of(Sign.ALIKE);
        }
        return now.stream().anyMatch(SavedEntities::isAnAnimal) && then.stream().anyMatch(SavedEntities::isAnAnimal)
                ? List.of(Sign.STRANGERS)
                : List.of();
    }

    private static boolean isPresentVersion(ChunkPos chunk, RegionSource source) throws IOException {
        return source.slots().of(chunk) == Slot.SOUND
                && Provisional.of(source.evidence(), chunk).isEmpty();
    }

    private static Set<UUID> idsOf(List<CompoundTag> entities) {
        return entities.stream()
                .flatMap(entity -> SavedEntities.idOf(entity).stream())
                .collect(Collectors.toSet());
    }

    int compared() {
        return agreeing() + count(Sign.REBUILT) + count(Sign.OTHER);
    }

    double identicalShare() {
        return count(Sign.IDENTICAL) / Math.max(1.0, compared());
    }

    /** Without a seed to go by. */
    boolean proves() {
        return 2 * agreeing() > compared();
    }

    /** Even if the seed is the same. */
    boolean refutes() {
        return count(Sign.OTHER) > agreeing() || count(Sign.REBUILT) > agreeing() + MOST_REBUILT;
    }

    /** Two worlds of one seed have the same land. But a world's clocks only go forward, and its animals stay. */
    boolean showsAnotherPast() {
        int forked = count(Sign.TURNED_BACK) + Math.min(count(Sign.BEHIND), count(Sign.AHEAD));
        return (forked > count(Sign.IDENTICAL) && FORKED_SHARE * forked > compared() + count(Sign.CLOCKS_ONLY))
                || (agreeing() == 0 && count(Sign.STRANGERS) >= FEWEST_STRANGERS);
    }

    /** Of one file, in a backup that has proved itself elsewhere. */
    boolean isPlainlyAnother() {
        return refutes() && compared() >= FEWEST_AGAINST_ONE_FILE;
    }

    private int agreeing() {
        return count(Sign.IDENTICAL) + count(Sign.ALIKE);
    }

    private int count(Sign sign) {
        return counts.getOrDefault(sign, 0);
    }
}
