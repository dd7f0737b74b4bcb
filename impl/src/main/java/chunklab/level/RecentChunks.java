package chunklab.level;

import chunklab.grid.ChunkPos;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import org.jspecify.annotations.Nullable;

/** A fact about each chunk that would otherwise take a wait for the disk. The oldest are forgotten. */
final class RecentChunks<T> {
    private static final int REMEMBERED = 1 << 16;

    private final Long2ObjectLinkedOpenHashMap<T> facts = new Long2ObjectLinkedOpenHashMap<>();

    @Nullable
    T get(ChunkPos chunk) {
        return facts.get(chunk.key());
    }

    void put(ChunkPos chunk, T fact) {
        facts.putAndMoveToLast(chunk.key(), fact);
        if (facts.size() > REMEMBERED) {
            facts.removeFirst();
        }
    }
}
