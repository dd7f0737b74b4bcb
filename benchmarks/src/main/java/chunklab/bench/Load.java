package chunklab.bench;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** How long is it from asking a store for a chunk to having its tag tree? The file is in the system's cache. */
public class Load extends Defaults {
    @Param({"sync deflate", "sync lz4", "batched libdeflate"})
    public String policy;

    private Store store;
    private int count;

    @Setup
    public void setUp() throws IOException {
        List<byte[]> chunks = ChunkSample.forBenchmarks();
        count = chunks.size();
        store = new Store(policy, 1);
        store.fill(chunks);
    }

    @Benchmark
    public CompoundTag chunk(Latency latency) throws IOException {
        long start = System.nanoTime();
        CompoundTag tag = store.threads
                .await(store.worker.load(Store.slot(next(count)), Nbt::read))
                .orElseThrow();
        latency.since(start);
        return tag;
    }

    @TearDown
    public void tearDown() throws IOException {
        store.close();
    }
}
