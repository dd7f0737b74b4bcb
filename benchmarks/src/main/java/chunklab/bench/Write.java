package chunklab.bench;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** What does durability cost? The chunks are compressed already, so this is the write protocol and the disk. */
public class Write extends Defaults {
    @Param({"sync", "unsynced", "batched"})
    public String writes;

    @Param({"128-in-one-region", "one-at-a-time", "128-in-128-regions"})
    public String pattern;

    private List<Payload> payloads;
    private Store store;

    @Setup
    public void setUp() throws IOException {
        payloads = ChunkSample.forBenchmarks().stream()
                .map(nbt -> Payload.compress(nbt, Compression.DEFLATE, DeflateEngine.LIBDEFLATE))
                .toList();
        store = new Store(writes + " deflate", 1);
        chunks(new Latency());
    }

    @Benchmark
    @OperationsPerInvocation(Store.IN_FLIGHT)
    public void chunks(Latency latency) throws IOException {
        int first = next(RegionPos.CHUNKS) * Store.IN_FLIGHT;
        boolean scattered = pattern.equals("128-in-128-regions");
        store.run(Store.IN_FLIGHT, pattern.equals("one-at-a-time") ? 1 : Store.IN_FLIGHT, index -> {
            long start = System.nanoTime();
            ChunkPos chunk = scattered ? new RegionPos(index, 0).chunkAt(0) : Store.slot(first + index);
            return store.worker
                    .store(chunk, payloads.get((first + index) % payloads.size()))
                    .thenRun(() -> latency.since(start));
        });
    }

    @TearDown
    public void tearDown() throws IOException {
        store.close();
    }
}
