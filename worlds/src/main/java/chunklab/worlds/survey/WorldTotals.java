package chunklab.worlds.survey;

import chunklab.chunk.LoadRules;
import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.store.StoreFolder;
import chunklab.worlds.find.Worlds;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The sums over every chunk that loads. Where the keys are strings, {@code ""} is for the chunks that name none, and
 * {@code "others"} for all past the first hundred.
 */
public final class WorldTotals {
    /** {@code bytes} are those of whole sectors and sidecars. */
    public record Amount(long chunks, long bytes) {
        static final Amount NONE = new Amount(0, 0);

        Amount plus(Amount other) {
            return new Amount(chunks + other.chunks, bytes + other.bytes);
        }
    }

    /** {@code bytes} are those of whole files. */
    public record OfStore(StoreFolder store, int files, long chunks, long bytes) {}

    public record LargeChunk(Path file, ChunkPos chunk, int storedBytes, int nbtBytes) {}

    private static final int MOST_NAMES = 100;
    private static final int LARGEST = 10;
    private static final Comparator<LargeChunk> LARGEST_FIRST = Comparator.comparingInt(LargeChunk::storedBytes)
            .reversed()
            .thenComparing(LargeChunk::file)
            .thenComparingInt(large -> large.chunk.z())
            .thenComparingInt(large -> large.chunk.x());

    private final Map<StoreFolder, OfStore> stores = new LinkedHashMap<>();
    private final BoundedSums byStatus = new BoundedSums(MOST_NAMES);
    private final BoundedSums bytesByStatus = new BoundedSums(MOST_NAMES);
    private final BoundedSums byVersion = new BoundedSums(MOST_NAMES);
    private final Map<Compression, Long> byCompression = new EnumMap<>(Compression.class);
    private final Map<TimeInhabited, Amount> byInhabited = new EnumMap<>(TimeInhabited.class);
    private final NavigableSet<LargeChunk> largest = new TreeSet<>(LARGEST_FIRST);
    private SpaceUse space = SpaceUse.NONE;
    private long otherSidecarBytes;
    private long sectionsNotJudged;
    private int newestVersion;

    WorldTotals(Worlds worlds) {
        worlds.all().stores().forEach(store -> stores.put(store, new OfStore(store, 0, 0, 0)));
        List.of(TimeInhabited.values()).forEach(band -> byInhabited.put(band, Amount.NONE));
        otherSidecarBytes = worlds.sidecarBytes();
    }

    /** In all stores, irregular ones included. */
    public long chunks() {
        return stores.values().stream().mapToLong(OfStore::chunks).sum();
    }

    public List<OfStore> stores() {
        return List.copyOf(stores.values());
    }

    public SpaceUse space() {
        return space;
    }

    /** Of terrain, without the namespace. */
    public Map<String, Long> byStatus() {
        return byStatus.largestFirst();
    }

    public Map<String, Long> bytesByStatus() {
        return bytesByStatus.largestFirst();
    }

    /** Of terrain. */
    public Map<TimeInhabited, Amount> byInhabited() {
        return Collections.unmodifiableMap(byInhabited);
    }

    public Map<String, Long> byVersion() {
        return byVersion.largestFirst();
    }

    public Map<Compression, Long> byCompression() {
        return Collections.unmodifiableMap(byCompression);
    }

    /** The ten that take most as stored. */
    public List<LargeChunk> largest() {
        return List.copyOf(largest);
    }

    /** Of the sidecars that no sound entry names. */
    public long otherSidecarBytes() {
        return Math.max(0, otherSidecarBytes);
    }

    /** The chunks of terrain whose blocks, biomes and light were not checked, since their layout is not known. */
    public long sectionsNotJudged() {
        return sectionsNotJudged;
    }

    /** The highest DataVersion of a chunk, or 0. */
    public int newestVersion() {
        return newestVersion;
    }

    void add(RegionFindings region) {
        List<ChunkSummary> chunks = region.survey().chunks();
        SpaceUse own = region.space();
        space = space.plus(own);
        stores.computeIfPresent(
                region.store(),
                (store, sum) -> new OfStore(store, sum.files + 1, sum.chunks + chunks.size(), sum.bytes + own.total()));
        for (ChunkSummary chunk : chunks) {
            add(region.survey().file(), chunk);
            if (region.store().kind() == StoreFolder.Kind.CHUNKS) {
                addTerrain(chunk);
            }
        }
    }

    private void add(Path file, ChunkSummary chunk) {
        byVersion.add(chunk.dataVersion() == 0 ? "" : String.valueOf(chunk.dataVersion()), 1);
        byCompression.merge(chunk.compression(), 1L, Long::sum);
        newestVersion = Math.max(newestVersion, chunk.dataVersion());
        otherSidecarBytes -= chunk.entry().inSidecar() ? chunk.storedBytes() : 0;
        largest.add(new LargeChunk(file, chunk.chunk(), chunk.storedBytes(), chunk.nbtBytes()));
        if (largest.size() > LARGEST) {
            largest.pollLast();
        }
    }

    private void addTerrain(ChunkSummary chunk) {
        byStatus.add(chunk.status(), 1);
        bytesByStatus.add(chunk.status(), chunk.bytesOnDisk());
        byInhabited.merge(TimeInhabited.of(chunk.inhabitedTicks()), new Amount(1, chunk.bytesOnDisk()), Amount::plus);
        sectionsNotJudged += LoadRules.knowsSectionsOf(chunk.dataVersion()) ? 0 : 1;
    }
}
