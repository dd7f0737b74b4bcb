package chunklab.bench;

import chunklab.chunk.ChunkSnapshot;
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
import chunklab.store.WorldFolder;
import chunklab.worlds.find.MainWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
        List<Tag> chosen = WorldSampler.some(timed(), Store.IN_FLIGHT, new Random(1)).stream()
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
        return new WorldSampler().sample(world);
    }

    /** Finished terrain, which is what a busy server saves; failing that any terrain, or anything. */
    public List<Chunk> timed() {
        return Stream.<Predicate<Chunk>>of(Chunk::finished, Chunk::terrain, chunk -> true)
                .map(kind -> chunks.stream().filter(kind).toList())
                .filter(kept -> !kept.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
