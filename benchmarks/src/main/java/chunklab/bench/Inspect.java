package chunklab.bench;

import chunklab.exec.InOrder;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtScan;
import chunklab.region.DeflateEngine;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.RegionCheck;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.WorldSurvey;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * What does it cost to judge the inside of every chunk? The control checks the header, each stream and the structure of
 * its NBT, and nothing else. Both read the whole of {@code -Dchunklab.world}, or a sample region, in a heap of 512 MB.
 */
@Fork(
        value = 3,
        jvmArgsPrepend = {"--enable-native-access=ALL-UNNAMED", "-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"})
public class Inspect extends Defaults {
    private static final NbtScan POSITION = NbtScan.of("DataVersion", "xPos", "zPos");

    private Scratch scratch;
    private Path world;

    @Setup
    public void setUp() throws IOException {
        scratch = Scratch.create();
        String given = System.getProperty("chunklab.world");
        world = given == null ? scratch.folder() : Path.of(given);
        if (given == null) {
            try (RegionFile file = RegionFile.open(world.resolve("region/r.0.0.mca"))) {
                for (ChunkSample.Chunk chunk : ChunkSample.generated().chunks()) {
                    file.write(
                            RecordedPosition.of(Nbt.read(chunk.nbt())).chunk().orElseThrow(), chunk.nbt());
                }
            }
        }
    }

    @Benchmark
    public WorldSurvey wholeSurvey() throws IOException {
        return WorldSurvey.of(world);
    }

    @Benchmark
    public void streamsAndNbtOnly(Blackhole results) throws IOException {
        Worlds worlds = Worlds.find(world);
        SidecarIndex sidecars = worlds.all().sidecars();
        StorageOptions options = StorageOptions.defaults().with(DeflateEngine.LIBDEFLATE);
        InOrder.run(
                worlds.all().files(),
                path -> RegionCheck.of(
                        path, options, sidecars, (file, entry) -> file.read(entry.chunk(), POSITION::read)),
                (path, check, done) -> results.consume(check));
    }

    @TearDown
    public void tearDown() throws IOException {
        scratch.close();
    }
}
