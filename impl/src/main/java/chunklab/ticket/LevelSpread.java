package chunklab.ticket;

import chunklab.grid.ChunkPos;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps each chunk's level equal to the least, over all tickets, of ticket level plus distance. A ticket offers that sum
 * to every chunk in its reach, and each chunk counts its offers by level. So when a ticket goes, the next best offer is
 * at hand. The property is {@code levelsEqualTheLeastTicketLevelPlusDistance}.
 */
final class LevelSpread {
    private final class Offers {
        final ChunkPos chunk;
        final int[] countByLevel = new int[none];
        int best = none;
        int reported = none;

        Offers(long key) {
            this.chunk = ChunkPos.ofKey(key);
        }

        void count(int level, int change) {
            countByLevel[level] += change;
            int old = best;
            best = Math.min(best, level);
            while (best < none && countByLevel[best] == 0) {
                best++;
            }
            if (best != old) {
                moved.add(this);
            }
        }
    }

    private final int none;
    private final Long2ObjectOpenHashMap<Offers> byChunk = new Long2ObjectOpenHashMap<>();
    private final ObjectLinkedOpenHashSet<Offers> moved = new ObjectLinkedOpenHashSet<>();

    LevelSpread(int maxLevel) {
        this.none = maxLevel + 1;
    }

    /** {@code change} is 1 for a ticket that comes, and -1 for one that goes. */
    void offer(ChunkPos centre, int level, int change) {
        int reach = none - 1 - level;
        for (int dz = -reach; dz <= reach; dz++) {
            for (int dx = -reach; dx <= reach; dx++) {
                offersTo(centre.offset(dx, dz).key()).count(level + Math.max(Math.abs(dx), Math.abs(dz)), change);
            }
        }
    }

    private Offers offersTo(long key) {
        Offers offers = byChunk.get(key);
        if (offers == null) {
            offers = new Offers(key);
            byChunk.put(key, offers);
        }
        return offers;
    }

    int levelOf(ChunkPos chunk) {
        Offers offers = byChunk.get(chunk.key());
        return offers == null ? none : offers.best;
    }

    /** The chunks whose level is not what it was at the last call. */
    List<Tickets.LevelChange> takeChanges() {
        List<Tickets.LevelChange> changes = new ArrayList<>();
        while (!moved.isEmpty()) {
            Offers offers = moved.removeFirst();
            if (offers.best != offers.reported) {
                offers.reported = offers.best;
                changes.add(new Tickets.LevelChange(offers.chunk, offers.best));
            }
            if (offers.best == none) {
                byChunk.remove(offers.chunk.key());
            }
        }
        return changes;
    }
}
