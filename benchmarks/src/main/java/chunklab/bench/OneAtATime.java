package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** What does a caller get who waits for each chunk? The work is that of {@link WholeChunk}, with no batch. */
public class OneAtATime extends Defaults {
    private List<CompoundTag> tags;
    private Scratch scratch;
    private RegionFile durable;
    private RegionFile unsynced;
    private Store store;

    @Setup
    public void setUp() throws IOException {
        List<byte[]> chunks = ChunkSample.forBenchmarks();
        tags = chunks.stream().map(Futures.io(Nbt::read)).toList();
        scratch = Scratch.create();
        durable = filled(scratch.folder().resolve("durable/r.0.0.mca"), WriteMode.BATCHED, chunks);
        unsynced = filled(scratch.folder().resolve("unsynced/r.0.0.mca"), WriteMode.UNSYNCED, chunks);
        store = new Store("batched libdeflate", 1);
        store.fill(chunks);
    }

    private static RegionFile filled(Path path, WriteMode writes, List<byte[]> chunks) throws IOException {
        RegionFile file = RegionFile.open(path, StorageOptions.defaults().with(writes));
        for (int index = 0; index < chunks.size(); index++) {
            file.write(Store.slot(index), chunks.get(index));
        }
        file.flush();
        return file;
    }

    @Benchmark
    public void saveDurably() throws IOException {
        save(durable);
    }

    @Benchmark
    public void saveUnsynced() throws IOException {
        save(unsynced);
    }

    @Benchmark
    public void saveThroughWorker() throws IOException {
        int index = next(tags.size());
        store.threads.await(store.worker.store(Store.slot(index), () -> Nbt.write(tags.get(index))));
    }

    @Benchmark
    public CompoundTag loadThroughWorker() throws IOException {
        return store.threads
                .await(store.worker.load(Store.slot(next(tags.size())), Nbt::read))
                .orElseThrow();
    }

    private void save(RegionFile file) throws IOException {
        int index = next(tags.size());
        file.write(Store.slot(index), Nbt.write(tags.get(index)));
    }

    @TearDown
    public void tearDown() throws IOException {
        durable.close();
        unsynced.close();
        store.close();
        scratch.close();
    }
}
