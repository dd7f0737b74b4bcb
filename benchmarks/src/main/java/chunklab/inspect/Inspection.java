package chunklab.inspect;

import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.reports.Figure;
import chunklab.reports.InspectPage;
import chunklab.reports.Survey;
import chunklab.store.ChunkSummary;
import chunklab.store.RegionSurvey;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Reads every region of a world, and keeps totals, the damage, and a few numbers for each region. */
public final class Inspection {
    private static final int LARGEST = 10;
    private static final int WORST_FILES = 4;
    private static final int MOST_KINDS = 100;
    private static final Comparator<Survey.Large> LARGEST_FIRST = Comparator.comparingInt(Survey.Large::storedBytes)
            .reversed()
            .thenComparing(Survey.Large::file)
            .thenComparingInt(Survey.Large::z)
            .thenComparingInt(Survey.Large::x);

    private record FileSpace(Path file, int damaged, long freeBytes) {}

    private final List<Survey.Damage> damaged = new ArrayList<>();
    private final List<Survey.Store> stores = new ArrayList<>();
    private final Map<String, Long> byStatus = new TreeMap<>();
    private final Map<String, Long> byVersion = new TreeMap<>();
    private final Map<String, Long> byCompression = new TreeMap<>();
    private final NavigableSet<Survey.Large> largest = new TreeSet<>(LARGEST_FIRST);
    private final List<FileSpace> files = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final WorldFolder world;
    private final WorldMaps maps;
    private Survey.Space space = Survey.Space.NONE;
    private long chunks;

    private Inspection(WorldFolder world) throws IOException {

        this.world = world;
        this.maps = new WorldMaps(world);
    }

    public static Inspection of(WorldFolder world, Progress progress) throws IOException {
        Inspection inspection = new Inspection(world);
        int total = world.files().size();
        try (Threads threads = Threads.real(Runtime.getRuntime().availableProcessors())) {
            for (StoreFolder store : world.stores()) {
                inspection.read(store, threads, () -> progress.show("Reading regions", inspection.files.size(), total));
            }
        }
        return inspection;
    }

    public Survey survey() throws IOException {
        return new Survey(
                chunks,
                damaged,
                stores,
                space,
                byStatus,
                byVersion,
                byCompression,
                List.copyOf(largest),
                Stream.concat(world.filesPassedOver().stream(), notes.stream()).toList());
    }

    public InspectPage page() throws IOException {
        List<Figure> worst = files.stream()
                .filter(file -> file.damaged() > 0 || file.freeBytes() > 0)
                .sorted(Comparator.comparingInt(FileSpace::damaged)
                        .thenComparingLong(FileSpace::freeBytes)
                        .reversed())
                .limit(WORST_FILES)
                .flatMap(file -> SectorMaps.of(file.file(), world.nameOf(file.file())).stream())
                .toList();
        return new InspectPage(survey(), maps.figures(), worst);
    }

    /** Only a few regions are under way at once, and they are added in order. */
    private void read(StoreFolder store, Threads threads, Runnable onRegion) throws IOException {
        List<Path> paths = world.filesOf(store);
        long chunksBefore = chunks;
        long bytesBefore = space.total();
        Queue<CompletableFuture<RegionSurvey>> underWay = new ArrayDeque<>();
        for (Iterator<Path> next = paths.iterator(); next.hasNext() || !underWay.isEmpty(); ) {
            if (next.hasNext() && underWay.size() < 4 * threads.workerCount()) {
                Path path = next.next();
                underWay.add(Futures.call(threads.workers(), () -> RegionSurvey.of(path, StorageOptions.defaults())));
            } else {
                add(store, threads.await(underWay.remove()));
                onRegion.run();
            }
        }
        stores.add(new Survey.Store(
                store.dimension(),
                store.kind().folderName(),
                paths.size(),
                chunks - chunksBefore,
                space.total() - bytesBefore));
    }

    private void add(StoreFolder store, RegionSurvey region) {
        String name = world.nameOf(region.file());
        for (RegionSurvey.Damage damage : region.damaged()) {
            damaged.add(new Survey.Damage(
                    name,
                    damage.chunk().x(),
                    damage.chunk().z(),
                    damage.problem().intern()));
        }
        for (ChunkSummary chunk : region.chunks()) {
            if (store.kind() == StoreFolder.Kind.CHUNKS) {
                count(byStatus, chunk.status().isEmpty() ? "none" : chunk.status());
            }
            count(byVersion, chunk.dataVersion() == 0 ? "none" : String.valueOf(chunk.dataVersion()));
            count(byCompression, chunk.compression().name().toLowerCase(Locale.ROOT));
            largest.add(new Survey.Large(
                    name, chunk.chunk().x(), chunk.chunk().z(), chunk.storedBytes(), chunk.nbtBytes()));
            if (largest.size() > LARGEST) {
                largest.pollLast();
            }
        }
        // The game itself deletes entities and points of interest all the time.
        if (store.kind() == StoreFolder.Kind.CHUNKS) {
            region.describeUnlisted()
                    .ifPresent(unlisted ->
                            notes.add(name + " holds " + unlisted + ". The game's next saves overwrite them."));
        }
        Survey.Space own = spaceOf(region);
        chunks += region.chunks().size();
        space = space.plus(own);
        files.add(new FileSpace(region.file(), region.damaged().size(), own.freeBytes()));
        maps.add(store, region);
    }

    /** A status is any string that a chunk cares to hold, so both their number and their length are bounded. */
    private static void count(Map<String, Long> counts, String kind) {
        String cut = kind.substring(0, Math.min(80, kind.length()));
        counts.merge(counts.size() < MOST_KINDS || counts.containsKey(cut) ? cut : "others", 1L, Long::sum);
    }

    private static Survey.Space spaceOf(RegionSurvey region) {
        long header = Math.min(region.fileBytes(), RegionFile.HEADER_BYTES);
        long data = 0;
        long rounding = 0;
        long named = 0;
        for (ChunkSummary chunk : region.chunks()) {
            long start = (long) chunk.entry().firstSector() * RegionFile.SECTOR_BYTES;
            long extent =
                    Math.min((long) chunk.entry().sectors() * RegionFile.SECTOR_BYTES, region.fileBytes() - start);
            long record = RegionFile.RECORD_HEADER_BYTES + (chunk.entry().inSidecar() ? 0L : chunk.storedBytes());
            data += RegionFile.RECORD_HEADER_BYTES + (long) chunk.storedBytes();
            rounding += Math.max(0, extent - record);
            named += extent;
        }
        long rest = Math.max(0, region.fileBytes() - header - named);
        return new Survey.Space(
                data,
                header,
                rounding,
                region.damaged().isEmpty() ? rest : 0,
                region.damaged().isEmpty() ? 0 : rest);
    }
}
