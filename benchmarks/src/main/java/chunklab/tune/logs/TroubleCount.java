package chunklab.tune.logs;

import chunklab.grid.ChunkPos;
import java.time.LocalTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sums up the sightings of one kind of trouble, oldest first, in bounded memory: a log can hold millions. */
final class TroubleCount {
    private static final int MOST_CHUNKS = 1024;
    private static final int MOST_FEATURES = 256;

    private final Set<ChunkPos> chunks = new LinkedHashSet<>();
    private final Map<String, Integer> features = new TreeMap<>();
    private int count;
    private int whileWaiting;
    private int duringPregeneration;
    private boolean lastDuringPregeneration;
    private double longestSeconds;
    private int lastSecond;
    private boolean beyondHeap;

    void add(Sighting sighting, int second, boolean pregenerating) {
        count++;
        duringPregeneration += pregenerating ? 1 : 0;
        lastDuringPregeneration = pregenerating;
        longestSeconds = Math.max(longestSeconds, sighting.seconds());
        lastSecond = second;
        beyondHeap = sighting.beyondHeap();
        sighting.chunk().ifPresent(this::addChunk);
        sighting.feature().ifPresent(feature -> addFeature(feature, 1));
    }

    /** The last sighting came of a wait for a chunk, which says more than that Chunky was running. */
    void putLastDownToAWait() {
        whileWaiting++;
        duringPregeneration -= lastDuringPregeneration ? 1 : 0;
    }

    void addAll(TroubleCount later) {
        count += later.count;
        whileWaiting += later.whileWaiting;
        duringPregeneration += later.duringPregeneration;
        longestSeconds = Math.max(longestSeconds, later.longestSeconds);
        lastSecond = later.lastSecond;
        beyondHeap = later.beyondHeap;
        later.chunks.forEach(this::addChunk);
        later.features.forEach(this::addFeature);
    }

    LoggedTrouble as(TroubleKind kind, String lastIn, boolean recent) {
        return new LoggedTrouble(
                kind,
                count,
                lastIn,
                LocalTime.MIDNIGHT.plusSeconds(lastSecond),
                recent,
                List.copyOf(chunks),
                features.entrySet().stream()
                        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                        .map(Map.Entry::getKey)
                        .toList(),
                whileWaiting,
                duringPregeneration,
                longestSeconds,
                beyondHeap);
    }

    private void addChunk(ChunkPos chunk) {
        if (chunks.add(chunk) && chunks.size() > MOST_CHUNKS) {
            chunks.remove(chunks.iterator().next());
        }
    }

    private void addFeature(String feature, int times) {
        if (features.size() < MOST_FEATURES || features.containsKey(feature)) {
            features.merge(feature, times, Integer::sum);
        }
    }
}
