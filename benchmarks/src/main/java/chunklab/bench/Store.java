package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.store.IOWorker;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** An {@link IOWorker} on a scratch folder, with threads of its own. */
final class Store implements Closeable {
    static final int IN_FLIGHT = 128;

    private static final RegionPos REGION = new RegionPos(0, 0);

    final IOWorker worker;
    final Threads threads;
    private final Scratch scratch = Scratch.create();

    /** A policy is a write mode and a codec, such as "sync deflate". Plain deflate is the JDK's, as in the game. */
    Store(String policy, int workers) throws IOException {
        String[] words = policy.toUpperCase(Locale.ROOT).split(" ", 2);
        StorageOptions options = StorageOptions.game().with(WriteMode.valueOf(words[0]));
        options = words[1].equals("LIBDEFLATE")
                ? options.with(DeflateEngine.LIBDEFLATE)
                : options.with(Compression.valueOf(words[1]));
        this.threads = Threads.real(workers);
        this.worker = new IOWorker(scratch.folder(), options, threads);
    }

    static ChunkPos slot(int index) {
        return REGION.chunkAt(index % RegionPos.CHUNKS);
    }

    void fill(List<byte[]> chunks) throws IOException {
        run(chunks.size(), IN_FLIGHT, index -> worker.store(slot(index), chunks.get(index)));
    }

    /** Makes {@code count} requests, each as soon as fewer than {@code inFlight} are unfinished, and waits for all. */
    void run(int count, int inFlight, IntFunction<CompletableFuture<?>> request) throws IOException {
        AtomicInteger next = new AtomicInteger();
        threads.await(Futures.all(Stream.generate(() -> chain(next, count, request))
                .limit(inFlight)
                .toList()));
    }

    private static CompletableFuture<Void> chain(
            AtomicInteger next, int count, IntFunction<CompletableFuture<?>> request) {
        int index = next.getAndIncrement();
        return index >= count
                ? CompletableFuture.completedFuture(null)
                : request.apply(index).thenCompose(done -> chain(next, count, request));
    }

    @Override
    public void close() throws IOException {
        try (scratch;
                threads) {
            worker.close();
        }
    }
}
