package chunklab.peers;

import chunklab.bench.ChunkSample;
import chunklab.bench.Defaults;
import chunklab.bench.Extras;
import chunklab.bench.Scratch;
import chunklab.exec.Futures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.instance.anvil.PeerRegion;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The work of {@link WholeChunk}, on the same chunks. Minestom never syncs. */
public class Minestom extends Defaults {
    private List<CompoundBinaryTag> tags;
    private Scratch scratch;
    private PeerRegion file;

    @Setup
    public void setUp() throws IOException {
        tags = ChunkSample.forBenchmarks().stream()
                .map(Futures.io(nbt -> BinaryTagIO.unlimitedReader().read(new ByteArrayInputStream(nbt))))
                .toList();
        scratch = Scratch.create();
        Path path = scratch.folder().resolve("r.0.0.mca");
        file = new PeerRegion(path);
        for (int slot = 0; slot < tags.size(); slot++) {
            file.write(slot, tags.get(slot));
        }
        Extras.gauge("fileBytes", (double) Files.size(path));
    }

    @Benchmark
    public void save() throws IOException {
        int slot = next(tags.size());
        file.write(slot, tags.get(slot));
    }

    @Benchmark
    public CompoundBinaryTag load() throws IOException {
        return file.read(next(tags.size()));
    }

    @TearDown
    public void tearDown() throws IOException {
        file.close();
        scratch.close();
    }
}
