package chunklab.bench;

import chunklab.bench.ChunkSample.Chunk;
import chunklab.bench.ChunkSample.Origin;
import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.region.RegionFile;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RecordJudge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Draws a {@link ChunkSample} from a world: from each store by its share of the chunks, and always the same ones. */
final class WorldSampler {
    private static final int MOST_CHUNKS = 1024;
    private static final int MOST_REGIONS = 256;
    private static final int LEAST_CHUNKS_OF_A_STORE = 4;
    private static final long MOST_BYTES = 96 << 20;

    private record Place(Path file, ChunkPos chunk) {}

    /** The entries of some of a store's files, and how many the whole store would have at that rate. */
    private record Stratum(StoreFolder store, List<Place> places, double estimate) {
        Origin origin() {
            long files = places.stream().map(Place::file).distinct().count();
            return new Origin(store.toString(), places.size() / (double) Math.max(1, files));
        }
    }

    private final List<Chunk> chunks = new ArrayList<>();
    private final List<String> damaged = new ArrayList<>();

    ChunkSample sample(WorldFolder world) throws IOException {
        Random random = new Random(1);
        List<Stratum> strata = new ArrayList<>();
        for (StoreFolder store : world.stores()) {
            strata.add(stratum(
                    store,
                    world.filesOf(store),
                    Math.max(2, MOST_REGIONS / world.stores().size()),
                    random));
        }
        double total = strata.stream().mapToDouble(Stratum::estimate).sum();
        for (Stratum stratum : strata) {
            double share = stratum.estimate() / Math.max(1, total);
            int count = Math.max(LEAST_CHUNKS_OF_A_STORE, (int) Math.round(MOST_CHUNKS * share));
            read(stratum, some(stratum.places(), count, random), MOST_BYTES * share);
        }
        return new ChunkSample(chunks, damaged);
    }

    private Stratum stratum(StoreFolder store, List<Path> files, int mostFiles, Random random) {
        List<Path> chosen = some(files, mostFiles, random);
        List<Place> places = new ArrayList<>();
        for (Path path : chosen) {
            try (RegionFile file = RegionFile.open(path)) {
                file.entries().forEach(entry -> places.add(new Place(path, entry.chunk())));
                if ((file.size() > 0 && file.size() < RegionFile.HEADER_BYTES)
                        || !file.wipedChunks().isEmpty()) {
                    damaged.add(path + ": its header is cut short or wiped");
                }
            } catch (IOException unreadable) {
                damaged.add(Disk.reason(unreadable));
            }
        }
        return new Stratum(store, places, places.size() * (double) files.size() / Math.max(1, chosen.size()));
    }

    private void read(Stratum stratum, List<Place> places, double mostBytes) {
        List<Chunk> read = new ArrayList<>();
        boolean terrain = stratum.store().kind() == StoreFolder.Kind.CHUNKS;
        Origin origin = stratum.origin();
        long bytes = 0;
        int tried = 0;
        for (; tried < places.size() && bytes <= mostBytes; tried++) {
            Place place = places.get(tried);
            try (RegionFile file = RegionFile.open(place.file())) {
                ChunkSummary summary = RecordJudge.ofFileAlone(place.file())
                        .read(file, place.chunk())
                        .orElse(null);
                byte[] nbt = summary == null || summary.nbtBytes() > MOST_BYTES / 4
                        ? null
                        : file.read(place.chunk()).orElse(null);
                if (summary != null && nbt != null) {
                    read.add(
                            new Chunk(nbt, terrain, terrain && summary.isFinished(), summary.dataVersion(), 0, origin));
                    bytes += nbt.length;
                }
            } catch (IOException damage) {
                damaged.add(Disk.reason(damage));
            }
        }
        for (Chunk chunk : read) {
            chunks.add(new Chunk(
                    chunk.nbt(), terrain, chunk.finished(), chunk.dataVersion(), stratum.estimate() / tried, origin));
        }
    }

    static <T> List<T> some(List<T> all, int count, Random random) {
        List<T> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(count, shuffled.size()));
    }
}
