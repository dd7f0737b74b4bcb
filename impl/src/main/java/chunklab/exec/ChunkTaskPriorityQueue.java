package chunklab.exec;

import static java.util.Objects.requireNonNull;

import chunklab.grid.ChunkPos;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tasks grouped by chunk, and chunks in one bucket per level, oldest first. Not thread-safe. */
final class ChunkTaskPriorityQueue {
    record ChunkTasks(ChunkPos chunk, List<Runnable> tasks) {}

    private final List<LinkedHashMap<ChunkPos, List<Runnable>>> buckets;
    private final Map<ChunkPos, Integer> bucketOf = new HashMap<>();

    ChunkTaskPriorityQueue(int bucketCount) {
        this.buckets = Stream.generate(LinkedHashMap<ChunkPos, List<Runnable>>::new)
                .limit(bucketCount)
                .toList();
    }

    void add(ChunkPos chunk, int level, Runnable task) {
        resort(chunk, level);
        bucketOf.put(chunk, clamp(level));
        buckets.get(clamp(level))
                .computeIfAbsent(chunk, unused -> new ArrayList<>())
                .add(task);
    }

    void resort(ChunkPos chunk, int level) {
        Integer old = bucketOf.replace(chunk, clamp(level));
        if (old != null && old != clamp(level)) {
            buckets.get(clamp(level)).put(chunk, requireNonNull(buckets.get(old).remove(chunk)));
        }
    }

    @Nullable
    ChunkTasks poll() {
        for (Map<ChunkPos, List<Runnable>> bucket : buckets) {
            if (!bucket.isEmpty()) {
                ChunkPos oldest = bucket.keySet().iterator().next();
                bucketOf.remove(oldest);
                return new ChunkTasks(oldest, requireNonNull(bucket.remove(oldest)));
            }
        }
        return null;
    }

    private int clamp(int level) {
        return Math.max(0, Math.min(level, buckets.size() - 1));
    }
}
