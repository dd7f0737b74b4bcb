package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** What does a second worker gain a store, from tag tree to disk and back? {@link BareThreads} is the control. */
public class StoreWorkers extends Defaults {
    private static final int CHUNKS = 2048;

    @Param({"1", "2"})
    public int workers;

    private List<CompoundTag> tags;
    private Store store;

    @Setup
    public void setUp() throws IOException {
        List<byte[]> chunks = ChunkSample.forBenchmarks();
        tags = chunks.stream().map(Futures.io(Nbt::read)).toList();
        store = new Store("batched libdeflate", workers);
        store.fill(chunks);
    }

    @Benchmark
    @OperationsPerInvocation(CHUNKS)
    public void save() throws IOException {
        store.run(
                CHUNKS,
                Store.IN_FLIGHT,
                index -> store.worker.store(Store.slot(index), () -> Nbt.write(tags.get(index % tags.size()))));
    }

    @Benchmark
    @OperationsPerInvocation(CHUNKS)
    public void load() throws IOException {
        store.run(
                CHUNKS,
                Store.IN_FLIGHT,
                index -> store.worker
                        .load(Store.slot(index % tags.size()), Nbt::read)
                        .thenApply(Optional::orElseThrow));
    }

    @TearDown
    public void tearDown() throws IOException {
        store.close();
    }
}
