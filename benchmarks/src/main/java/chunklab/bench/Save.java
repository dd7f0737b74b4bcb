package chunklab.bench;

import chunklab.grid.RegionPos;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** How many chunks can one store save, from NBT to the disk, with 128 in flight and one worker? */
public class Save extends Defaults {
    @Param({"sync deflate", "sync lz4", "unsynced deflate", "unsynced lz4", "batched libdeflate"})
    public String policy;

    private List<byte[]> nbt;
    private Store store;

    @Setup
    public void setUp() throws IOException {
        nbt = ChunkSample.forBenchmarks();
        store = new Store(policy, 1);
    }

    @Benchmark
    @OperationsPerInvocation(Store.IN_FLIGHT)
    public void chunks() throws IOException {
        int first = next(RegionPos.CHUNKS) * Store.IN_FLIGHT;
        store.run(
                Store.IN_FLIGHT,
                Store.IN_FLIGHT,
                index -> store.worker.store(Store.slot(first + index), nbt.get((first + index) % nbt.size())));
    }

    @TearDown
    public void tearDown() throws IOException {
        store.close();
    }
}
