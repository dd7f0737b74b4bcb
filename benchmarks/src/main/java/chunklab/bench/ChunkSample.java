package chunklab.bench;

import chunklab.chunk.ChunkSnapshot;
import chunklab.disk.Disk;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelOptions;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.reports.json.OutputFile;
import chunklab.sample.SampleGenerator;
import chunklab.sim.SimulatedDisk;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.MainWorld;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RecordJudge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A bounded, seeded sample of a world's chunks, spread over its stores.
 *
 * @param damaged a sentence for each chunk or file that was skipped
 */
public record ChunkSample(List<Chunk> chunks, List<String> damaged) {
    /** Names a file of chunks, by which {@code tune} gives every JVM the same ones while a server changes the world. */
    public static final String SAVED_PROPERTY = "chunklab.savedSample";

    private static final int MOST_CHUNKS = 1024;
    private static final int MOST_REGIONS = 256;
    private static final int LEAST_CHUNKS_OF_A_STORE = 4;
    private static final long MOST_BYTES = 96 << 20;
    private static final int GENERATED_RADIUS = 5;

    /** {@code standsFor} is how many of the world's chunks this one was drawn from; 0 if there is no world. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Chunk(
            byte[] nbt, boolean terrain, boolean finished, int dataVersion, double standsFor, Origin origin) {
        /** Without a world, the sample is all there is. */
        public double weight() {
            return standsFor > 0 ? standsFor : 1;
        }
    }

    /** The store that a chunk is from, and the mean over those of its files that are not empty. */
    public record Origin(String store, double chunksInAFile) {}

    private record Place(Path file, ChunkPos chunk) {}

    /** The entries of some of a store's files, and how many the whole store would have at that rate. */
    private record Stratum(StoreFolder store, List<Place> places, double estimate) {
        Origin origin() {
            long files = places.stream().map(Place::file).distinct().count();
            return new Origin(store.toString(), places.size() / (double) Math.max(1, files));
        }
    }

    /** Of the world in {@code -Dchunklab.world}, or else from the sample generator. */
    public static List<byte[]> forBenchmarks() throws IOException {
        return chosen().timedNbt();
    }

    static ChunkSample chosen() throws IOException {
        String saved = System.getProperty(SAVED_PROPERTY);
        if (saved != null) {
            return ofNoWorld(
                    Nbt.read(Files.readAllBytes(Path.of(saved)))
                            .get("chunks", ListTag.class)
                            .orElseThrow()
                            .elements()
                            .stream()
                            .map(chunk -> ((Tag.ByteArrayTag) chunk).value())
                            .toList());
        }
        String world = System.getProperty("chunklab.world");
        ChunkSample sample = world == null ? generated() : of(MainWorld.find(Path.of(world)));
        if (sample.chunks.isEmpty()) {
            throw new IOException(world + " has no chunk that can be read");
        }
        return sample;
    }

    private static ChunkSample ofNoWorld(List<byte[]> finished) {
        Origin origin = new Origin("", finished.size());
        return new ChunkSample(
                finished.stream()
                        .map(nbt -> new Chunk(nbt, true, true, ChunkSnapshot.DATA_VERSION, 0, origin))
                        .toList(),
                List.of());
    }

    /** By estimate; 0 if there is no world. */
    public long worldChunks() {
        return Math.round(chunks.stream().mapToDouble(Chunk::standsFor).sum());
    }

    List<byte[]> timedNbt() {
        return timed().stream().map(Chunk::nbt).toList();
    }

    /** Writes some of the {@link #timed} chunks to a file for {@link #SAVED_PROPERTY} to name. */
    public Path saveForBenchmarks(Path file) throws IOException {
        List<Tag> chosen = some(timed(), Store.IN_FLIGHT, new Random(1)).stream()
                .<Tag>map(chunk -> new Tag.ByteArrayTag(chunk.nbt()))
                .toList();
        return OutputFile.write(file, Nbt.write(new CompoundTag().put("chunks", ListTag.of(chosen))));
    }

    public static ChunkSample generated() throws IOException {
        List<ChunkPos> square = new ChunkPos(16, 16).square(GENERATED_RADIUS);
        StorageOptions storage = StorageOptions.defaults().with(new SimulatedDisk());
        Path folder = Path.of("/world").toAbsolutePath();
        try (Threads threads = Threads.real(Runtime.getRuntime().availableProcessors());
                Level level = Level.open(
                        folder,
                        LevelOptions.of(new SampleGenerator(1)).threads(threads).storage(storage))) {
            level.await(new Pregenerator(level, square.stream(), square.size()).start());
        }
        List<byte[]> chunks = new ArrayList<>();
        try (RegionFile file = RegionFile.open(folder.resolve("region/r.0.0.mca"), storage)) {
            for (ChunkPos chunk : square) {
                chunks.add(file.read(chunk).orElseThrow());
            }
        }
        return ofNoWorld(chunks);
    }

    /** It lists the stores' folders, and beyond that reads as much of a huge world as of a small one. */
    public static ChunkSample of(WorldFolder world) throws IOException {
        Random random = new Random(1);
        ChunkSample sample = new ChunkSample(new ArrayList<>(), new ArrayList<>());
        List<Stratum> strata = new ArrayList<>();
        for (StoreFolder store : world.stores()) {
            strata.add(sample.stratum(
                    store,
                    world.filesOf(store),
                    Math.max(2, MOST_REGIONS / world.stores().size()),
                    random));
        }
        double total = strata.stream().mapToDouble(Stratum::estimate).sum();
        for (Stratum stratum : strata) {
            double share = stratum.estimate() / Math.max(1, total);
            int count = Math.max(LEAST_CHUNKS_OF_A_STORE, (int) Math.round(MOST_CHUNKS * share));
            sample.read(stratum, some(stratum.places(), count, random), MOST_BYTES * share);
        }
        return sample;
    }

    /** Finished terrain, which is what a busy server saves; failing that any terrain, or anything. */
    public List<Chunk> timed() {
        return Stream.<Predicate<Chunk>>of(Chunk::finished, Chunk::terrain, chunk -> true)
                .map(kind -> chunks.stream().filter(kind).toList())
                .filter(kept -> !kept.isEmpty())
                .findFirst()
                .orElse(List.of());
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

    private static <T> List<T> some(List<T> all, int count, Random random) {
        List<T> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(count, shuffled.size()));
    }
}
