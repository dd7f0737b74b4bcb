package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * What becomes of the chunks that the operator has named, in one file.
 *
 * @param unmet how many stay as they are, since the backup does not have them and they may not be dropped
 */
record Choice(Set<ChunkPos> rollBack, Set<ChunkPos> remove, int unmet) {
    static final Choice NONE = new Choice(Set.of(), Set.of(), 0);

    /** A chunk that the backup lacks may have been pruned from it, so terrain goes only if it may be dropped. */
    static Choice of(Set<ChunkPos> chosen, RegionSource own, Optional<RegionSource> saved, boolean drop)
            throws IOException {
        Set<ChunkPos> rollBack = new HashSet<>();
        Set<ChunkPos> remove = new HashSet<>();
        int unmet = 0;
        for (ChunkPos chunk : chosen) {
            if (saved.isPresent() && saved.get().offer(chunk).isPresent()) {
                rollBack.add(chunk);
            } else if (drop
                    || (!own.evidence().isTerrain()
                            && saved.filter(then -> then.neverHad(chunk)).isPresent())) {
                remove.add(chunk);
            } else if (own.hasOrHad(chunk) || (saved.isPresent() && saved.get().hasOrHad(chunk))) {
                unmet++;
            }
        }
        return new Choice(rollBack, remove, unmet);
    }

    /** For entities or points of interest. If the backup was given without them, they stay as they are. */
    static Choice following(Choice terrain, RegionSource own, Optional<RegionSource> saved, boolean drop)
            throws IOException {
        Choice back = of(terrain.rollBack, own, saved, drop && saved.isPresent());
        Set<ChunkPos> remove = new HashSet<>(back.remove);
        remove.addAll(terrain.remove);
        return new Choice(back.rollBack, remove, back.unmet);
    }

    boolean isEmpty() {
        return rollBack.isEmpty() && remove.isEmpty() && unmet == 0;
    }
}
