package chunklab.ticket;

import chunklab.grid.ChunkPos;
import it.unimi.dsi.fastutil.longs.Long2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps each chunk's level equal to the least, over all sources, of source level plus distance, and visits only the
 * chunks that a change can affect.
 *
 * <p>A weakened source first erases every level that may have come from it: the chunks that are exactly one higher than
 * an erased neighbour. Then the rim of the erased area and all sources inside it spread again, lowest level first, so
 * each chunk is settled once. The property is {@code levelsEqualTheLeastTicketLevelPlusDistance}.
 */
final class LevelSpread {
    private final int maxLevel;
    private final Long2IntMap sources = new Long2IntOpenHashMap();
    private final Long2IntMap levels = new Long2IntOpenHashMap();
    private final LongSet changedSources = new LongLinkedOpenHashSet();

    /** By level, the chunks that have yet to offer it to their neighbours. */
    private final LongArrayList[] toSpread;

    /** The level that each touched chunk had before this update. */
    private final Long2IntLinkedOpenHashMap before = new Long2IntLinkedOpenHashMap();

    LevelSpread(int maxLevel) {
        this.maxLevel = maxLevel;
        this.toSpread = Stream.generate(LongArrayList::new).limit(maxLevel + 1L).toArray(LongArrayList[]::new);
        sources.defaultReturnValue(maxLevel + 1);
        levels.defaultReturnValue(maxLevel + 1);
    }

    int levelOf(long chunk) {
        return levels.get(chunk);
    }

    /** A level above the maximum removes the source. */
    void setSource(long chunk, int level) {
        if ((level > maxLevel ? sources.remove(chunk) : sources.put(chunk, level)) != level) {
            changedSources.add(chunk);
        }
    }

    /** Applies the changed sources, and returns the chunks whose level ended up different. */
    List<Tickets.LevelChange> update() {
        if (changedSources.isEmpty()) {
            return List.of();
        }
        changedSources.forEach((long chunk) -> {
            if (sources.get(chunk) > levels.get(chunk) && !isHeldUpByNeighbour(chunk)) {
                erase(chunk);
            }
        });
        changedSources.addAll(before.keySet());
        changedSources.forEach((long chunk) -> offer(chunk, sources.get(chunk)));
        changedSources.clear();
        spread();

        List<Tickets.LevelChange> changes = new ArrayList<>();
        while (!before.isEmpty()) {
            long chunk = before.firstLongKey();
            if (before.removeFirstInt() != levels.get(chunk)) {
                changes.add(new Tickets.LevelChange(ChunkPos.ofKey(chunk), levels.get(chunk)));
            }
        }
        return changes;
    }

    /** If that neighbour is erased later, its erasure reaches this chunk too. */
    private boolean isHeldUpByNeighbour(long chunk) {
        for (int i = 0; i < 8; i++) {
            if (levels.get(neighbour(chunk, i)) < levels.get(chunk)) {
                return true;
            }
        }
        return false;
    }

    private void erase(long start) {
        LongArrayFIFOQueue erased = new LongArrayFIFOQueue();
        before.put(start, levels.remove(start));
        erased.enqueue(start);
        while (!erased.isEmpty()) {
            long chunk = erased.dequeueLong();
            int was = before.get(chunk);
            for (int i = 0; i < 8; i++) {
                long next = neighbour(chunk, i);
                int level = levels.get(next);
                if (level > maxLevel) {
                    continue;
                }
                if (level == was + 1 && sources.get(next) != level) {
                    before.put(next, levels.remove(next));
                    erased.enqueue(next);
                } else {
                    toSpread[level].add(next);
                }
            }
        }
    }

    private void spread() {
        for (int level = 0; level <= maxLevel; level++) {
            LongArrayList chunks = toSpread[level];
            while (!chunks.isEmpty()) {
                long chunk = chunks.popLong();
                for (int i = 0; i < 8 && levels.get(chunk) == level; i++) {
                    offer(neighbour(chunk, i), level + 1);
                }
            }
        }
    }

    private void offer(long chunk, int level) {
        if (level < levels.get(chunk)) {
            before.putIfAbsent(chunk, levels.put(chunk, level));
            toSpread[level].add(chunk);
        }
    }

    private static long neighbour(long chunk, int which) {
        int cell = which < 4 ? which : which + 1;
        return ChunkPos.key((int) chunk + cell % 3 - 1, (int) (chunk >> 32) + cell / 3 - 1);
    }
}
