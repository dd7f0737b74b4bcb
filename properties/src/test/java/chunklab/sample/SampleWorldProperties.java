package chunklab.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.check.PipelineInvariants;
import chunklab.check.Workload;
import chunklab.chunk.ChunkView;
import chunklab.chunk.LightKind;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.generators.Site;
import chunklab.generators.Workloads;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelOptions;
import chunklab.level.PointOfInterest;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.HeightmapKind;
import chunklab.pyramid.Pyramids;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFileStorage;
import chunklab.region.StorageOptions;
import chunklab.sim.SimulatedDisk;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SampleWorldProperties {
    @Provide
    Arbitrary<Workload> timings() {
        return Workloads.timingsOnly(8).withoutEdgeCases();
    }

    @Provide
    Arbitrary<Scheduler.Factory> schedulers() {
        return Site.schedulers();
    }

    /** The seed is the world's, and is drawn like any other number. */
    @Property(tries = 6)
    void theSameSeedGivesTheSameWorldWithAnySchedulerAndPoolSize(
            @ForAll long seed,
            @ForAll("schedulers") Scheduler.Factory scheduler,
            @ForAll boolean newest,
            @ForAll("timings") Workload timing) {
        PipelineInvariants.theSampleWorldIsTheSameAsWithOneLane(
                scheduler, newest ? Pyramids.V26_3 : Pyramids.V1_21, timing, seed);
    }

    @Example
    void theWorldIsTheSameOnRealThreadsInEitherGameAndAcrossRestarts() throws IOException {
        List<ChunkPos> chunks = new ChunkPos(0, 0).square(1);
        LevelOptions options = LevelOptions.of(new SampleGenerator(7));
        SimulatedDisk atOnce = new SimulatedDisk();
        SimulatedDisk oneByOne = new SimulatedDisk();
        try (Threads threads = Threads.real(4)) {
            generate(options.threads(threads), atOnce, chunks);
            for (ChunkPos chunk : chunks) {
                generate(
                        options.threads(threads).scheduler(Scheduler.LANE).pyramids(Pyramids.V1_21),
                        oneByOne,
                        List.of(chunk));
            }
        }
        assertThat(saved(oneByOne, chunks).stream().map(Arrays::hashCode))
                .isEqualTo(saved(atOnce, chunks).stream().map(Arrays::hashCode).toList());
    }

    /** A finished overworld chunk of 26.2 has 41 KB of NBT, which deflate shrinks 7.4 times and LZ4 4.4 times. */
    @Example
    void sampleChunksAreWithinAQuarterOfRealOnesInSizeAndCompression() throws IOException {
        List<ChunkPos> chunks = Stream.of(0, 40, 80, 120)
                .flatMap(x -> new ChunkPos(x, x / 2).square(1).stream())
                .toList();
        SimulatedDisk disk = new SimulatedDisk();
        generate(LevelOptions.of(new SampleGenerator(1)), disk, chunks);
        List<byte[]> saved = saved(disk, chunks);
        ToDoubleFunction<Compression> mean = compression -> saved.stream()
                .mapToInt(nbt ->
                        Payload.compress(nbt, compression, DeflateEngine.JDK).bytes().length)
                .average()
                .orElseThrow();
        double raw = mean.applyAsDouble(Compression.NONE);
        assertThat(raw).isCloseTo(41_000, withinPercentage(25));
        assertThat(raw / mean.applyAsDouble(Compression.DEFLATE)).isCloseTo(7.4, withinPercentage(25));
        assertThat(raw / mean.applyAsDouble(Compression.LZ4)).isCloseTo(4.4, withinPercentage(25));
    }

    @Example
    void aStructureReachesAcrossChunkEdgesAndDaylightReachesTheGround() throws IOException {
        try (Level level = Level.open(
                FOLDER,
                LevelOptions.of(new SampleGenerator(1))
                        .storage(StorageOptions.defaults().with(new SimulatedDisk())))) {
            level.getChunk(new ChunkPos(5, 5));
            ChunkPos start = null;
            for (ChunkPos chunk : new ChunkPos(5, 5).square(6)) {
                start = level.getStructureStarts(chunk).isEmpty() ? start : chunk;
            }
            assertThat(level.getChunk(start.offset(1, 0)).structureReferences().get("chunklab:ring"))
                    .contains(start);
            int radius = level.getChunk(start)
                    .structureStarts()
                    .get("chunklab:ring")
                    .getInt("Radius")
                    .orElseThrow();
            int x = start.x() * 16 + 8 + radius;
            int z = start.z() * 16 + 8;
            ChunkView wall = level.getChunk(ChunkPos.ofBlock(x, z));
            assertThat(IntStream.range(0, 120).mapToObj(y -> wall.block(x, y, z).name()))
                    .contains("minecraft:stone_bricks");
            assertThat(wall.light(LightKind.SKY, x, wall.heightAt(HeightmapKind.WORLD_SURFACE, x, z), z))
                    .hasValue(15);
            assertThat(wall.light(LightKind.SKY, x, -64, z).orElse(0)).isZero();
            assertThat(level.getPointsOfInterest(start))
                    .extracting(PointOfInterest::type)
                    .containsExactly("minecraft:meeting");
        }
    }

    private static final Path FOLDER = Path.of("/world").toAbsolutePath();

    private static void generate(LevelOptions options, SimulatedDisk disk, List<ChunkPos> chunks) throws IOException {
        try (Level level =
                Level.open(FOLDER, options.storage(StorageOptions.defaults().with(disk)))) {
            chunks.forEach(chunk -> level.addTicket(TicketType.FORCED, chunk, ChunkLevel.FULL));
            level.await(level.countLoads().done());
        }
    }

    private static List<byte[]> saved(SimulatedDisk disk, List<ChunkPos> chunks) throws IOException {
        List<byte[]> saved = new ArrayList<>();
        try (RegionFileStorage storage = new RegionFileStorage(
                FOLDER.resolve("region"), StorageOptions.defaults().with(disk), (dropped, cause) -> fail(cause))) {
            for (ChunkPos chunk : chunks) {
                saved.add(storage.file(chunk.region()).read(chunk).orElseThrow());
            }
        }
        return saved;
    }
}
