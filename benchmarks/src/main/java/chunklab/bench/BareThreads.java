package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The control for every gain from more workers: a fixed amount of work, shared by threads that never meet. */
public class BareThreads extends Defaults {
    static final int CHUNKS = 512;

    @Param({"1", "2"})
    public int workers;

    private List<CompoundTag> tags;
    private List<Payload> payloads;
    private Threads threads;

    @Setup
    public void setUp() throws IOException {
        List<byte[]> chunks = ChunkSample.forBenchmarks();
        tags = chunks.stream().map(Futures.io(Nbt::read)).toList();
        payloads = tags.stream().map(BareThreads::encode).toList();
        threads = Threads.real(workers);
    }

    @Benchmark
    @OperationsPerInvocation(CHUNKS)
    public void encodeAndCompress() throws IOException {
        share(index -> encode(tags.get(index % tags.size())));
    }

    @Benchmark
    @OperationsPerInvocation(CHUNKS)
    public void decompressAndParse() throws IOException {
        share(index -> payloads.get(index % payloads.size()).parse(DeflateEngine.LIBDEFLATE, Nbt::read));
    }

    static Payload encode(CompoundTag tag) {
        return Payload.compress(Nbt.write(tag), Compression.DEFLATE, DeflateEngine.LIBDEFLATE);
    }

    private void share(Futures.IOFunction<Integer, Object> work) throws IOException {
        AtomicInteger next = new AtomicInteger();
        Callable<@Nullable Object> loop = () -> {
            Object last = null;
            for (int index; (index = next.getAndIncrement()) < CHUNKS; ) {
                last = work.apply(index);
            }
            return last;
        };
        threads.await(Futures.all(Stream.generate(() -> Futures.call(threads.workers(), loop))
                .limit(workers)
                .toList()));
    }

    @TearDown
    public void tearDown() {
        threads.close();
    }
}
