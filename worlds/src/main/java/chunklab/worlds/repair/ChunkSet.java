package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.util.AbstractSet;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some chunks of one region, at a bit each, since a report may list every chunk of a huge world. */
final class ChunkSet extends AbstractSet<ChunkPos> {
    private final RegionPos region;
    private final BitSet slots = new BitSet();

    private ChunkSet(RegionPos region) {
        this.region = region;
    }

    static Set<ChunkPos> copyOf(Collection<ChunkPos> chunks) {
        if (chunks.isEmpty()) {
            return Set.of();
        }
        ChunkSet set = new ChunkSet(chunks.iterator().next().region());
        chunks.forEach(chunk -> set.slots.set(set.region.slotOf(chunk)));
        return set;
    }

    static Set<ChunkPos> all(RegionPos region) {
        ChunkSet set = new ChunkSet(region);
        set.slots.set(0, RegionPos.CHUNKS);
        return set;
    }

    static Set<ChunkPos> where(RegionPos region, Predicate<ChunkPos> test) {
        ChunkSet set = new ChunkSet(region);
        for (int slot = 0; slot < RegionPos.CHUNKS; slot++) {
            if (test.test(region.chunkAt(slot))) {
                set.slots.set(slot);
            }
        }
        return set.slots.isEmpty() ? Set.of() : set;
    }

    static <K extends Enum<K>> Map<K, Set<ChunkPos>> groups(Map<ChunkPos, K> keys) {
        Map<K, Set<ChunkPos>> groups = new TreeMap<>();
        keys.forEach((chunk, key) -> {
            ChunkSet group = (ChunkSet) groups.computeIfAbsent(key, first -> new ChunkSet(chunk.region()));
            group.slots.set(group.region.slotOf(chunk));
        });
        return Collections.unmodifiableMap(groups);
    }

    @Override
    public boolean contains(@Nullable Object other) {
        return other instanceof ChunkPos chunk && chunk.region().equals(region) && slots.get(region.slotOf(chunk));
    }

    @Override
    public Iterator<ChunkPos> iterator() {
        return new Iterator<>() {
            private int next = slots.nextSetBit(0);

            @Override
            public boolean hasNext() {
                return next >= 0;
            }

            @Override
            public ChunkPos next() {
                ChunkPos chunk = region.chunkAt(next);
                next = slots.nextSetBit(next + 1);
                return chunk;
            }
        };
    }

    @Override
    public int size() {
        return slots.cardinality();
    }
}
