package chunklab.bench;

import chunklab.disk.Disk;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.store.RegionPlan;
import chunklab.store.UpgradeOptions;
import chunklab.store.WorldFolder;
import chunklab.store.WorldUpgrader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** How fast does {@code optimize --compression deflate} convert a world, on all cores? {@link #zlib} is the control. */
@OperationsPerInvocation(Recompress.CHUNKS)
public class Recompress extends Defaults {
    static final int CHUNKS = 2048;

    private static final int REGIONS = 8;

    private final List<byte[]> chunks = new ArrayList<>();

    /** The chunks in region files, which are put back durably before each run. */
    @State(Scope.Thread)
    public static class World {
        @Param({"lz4", "gzip"})
        public String from;

        private final Map<Path, byte[]> files = new HashMap<>();
        private Scratch scratch;

        @Setup
        public void setUp() throws IOException {
            scratch = Scratch.create();
            Compression compression = Compression.valueOf(from.toUpperCase(Locale.ROOT));
            List<byte[]> chunks = placed();
            for (int region = 0; region < REGIONS; region++) {
                Map<ChunkPos, Optional<Payload>> payloads = new LinkedHashMap<>();
                for (int index = region; index < CHUNKS; index += REGIONS) {
                    payloads.put(
                            placeOf(index),
                            Optional.of(Payload.compress(chunks.get(index), compression, DeflateEngine.JDK)));
                }
                Path path = scratch.folder()
                        .resolve("region")
                        .resolve(placeOf(region).region().fileName());
                try (RegionFile file = RegionFile.open(path)) {
                    file.commit(payloads);
                }
                files.put(path, Files.readAllBytes(path));
            }
        }

        @Setup(Level.Invocation)
        public void putBack() throws IOException {
            for (Map.Entry<Path, byte[]> file : files.entrySet()) {
                Disk.real().replace(file.getKey(), file.getValue());
            }
        }

        @TearDown
        public void tearDown() throws IOException {
            scratch.close();
        }
    }

    @Setup
    public void setUp() throws IOException {
        chunks.addAll(placed());
    }

    @Benchmark
    public List<RegionPlan> optimize(World world) throws IOException {
        UpgradeOptions deflate = UpgradeOptions.defaults().withCompression(Compression.DEFLATE);
        try (Threads threads = Threads.real(Runtime.getRuntime().availableProcessors())) {
            List<RegionPlan> plans = new WorldUpgrader(
                            WorldFolder.find(world.scratch.folder()), deflate, threads, (writing, done, total) -> {})
                    .run();
            if (plans.stream().mapToInt(RegionPlan::changedChunks).sum() != CHUNKS) {
                throw new IllegalStateException("not every chunk was converted");
            }
            return plans;
        }
    }

    /** The game's deflate on one thread, from memory to memory. */
    @Benchmark
    public void zlib(Blackhole sink) {
        chunks.forEach(nbt -> sink.consume(Payload.compress(nbt, Compression.DEFLATE, DeflateEngine.JDK)));
    }

    private static ChunkPos placeOf(int index) {
        return new RegionPos(index % REGIONS, 0).chunkAt(index / REGIONS);
    }

    /** The sample, repeated, with each chunk's position set to its slot, since a chunk in another slot is damage. */
    private static List<byte[]> placed() throws IOException {
        List<byte[]> sample = ChunkSample.forBenchmarks();
        List<byte[]> placed = new ArrayList<>();
        for (int index = 0; index < CHUNKS; index++) {
            CompoundTag root = Nbt.read(sample.get(index % sample.size()));
            root.getCompound("Level")
                    .orElse(root)
                    .putInt("xPos", placeOf(index).x())
                    .putInt("zPos", placeOf(index).z());
            placed.add(Nbt.write(root));
        }
        return placed;
    }
}
