package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtScan;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** On one thread, from a full tag tree to a durable region file and back. {@link BareParts} is the control. */
public class WholeChunk extends Defaults {
    private static final NbtScan STATUS_AND_POSITION = NbtScan.of("Status", "xPos", "zPos");

    private List<CompoundTag> tags;
    private Scratch scratch;
    private RegionFile file;

    @Setup
    public void setUp() throws IOException {
        List<byte[]> chunks = ChunkSample.forBenchmarks();
        tags = chunks.stream().map(Futures.io(Nbt::read)).toList();
        scratch = Scratch.create();
        file = RegionFile.open(scratch.folder().resolve("r.0.0.mca"));
        commit(tags.size());
        Extras.gauge("fileBytes", (double) file.size());
        Extras.gauge("nbtBytes", chunks.stream().collect(Collectors.averagingInt(nbt -> nbt.length)));
    }

    @Benchmark
    @OperationsPerInvocation(Store.IN_FLIGHT)
    public void save() throws IOException {
        commit(Store.IN_FLIGHT);
    }

    @Benchmark
    public CompoundTag load() throws IOException {
        return file.read(Store.slot(next(tags.size())), Nbt::read).orElseThrow();
    }

    @Benchmark
    public CompoundTag scan() throws IOException {
        return file.read(Store.slot(next(tags.size())), STATUS_AND_POSITION::read)
                .orElseThrow();
    }

    private void commit(int count) throws IOException {
        Map<ChunkPos, Optional<Payload>> batch = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            int index = next(tags.size());
            batch.put(Store.slot(index), Optional.of(BareThreads.encode(tags.get(index))));
        }
        file.commit(batch);
    }

    @TearDown
    public void tearDown() throws IOException {
        file.close();
        scratch.close();
    }
}
