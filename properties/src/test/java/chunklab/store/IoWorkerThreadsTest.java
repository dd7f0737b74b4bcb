package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.exec.Threads;
import chunklab.grid.RegionPos;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.SimulatedDisk;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which thread does what, with the workers and the lane run by hand. */
class IoWorkerThreadsTest implements Threads {
    private static final RegionPos REGION = new RegionPos(0, 0);

    private final Queue<Runnable> pool = new ArrayDeque<>();
    private final Queue<Runnable> lane = new ArrayDeque<>();

    private IOWorker open(WriteMode mode) {
        return new IOWorker(
                Path.of("/region").toAbsolutePath(),
                StorageOptions.defaults().with(mode).with(new SimulatedDisk()),
                this);
    }

    private static void run(Queue<Runnable> tasks) {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    @ParameterizedTest
    @EnumSource
    void theGamesModesCompressOnTheLaneAndBatchedWritesOnTheWorkers(WriteMode mode) {
        IOWorker worker = open(mode);
        for (Supplier<CompletableFuture<?>> call : List.<Supplier<CompletableFuture<?>>>of(
                () -> worker.store(REGION.chunkAt(0), new byte[9]), () -> worker.load(REGION.chunkAt(0)))) {
            CompletableFuture<?> future = call.get();
            run(lane);
            assertThat(future.isDone()).isEqualTo(mode != WriteMode.BATCHED);
            run(pool);
            run(lane);
            assertThat(future).isCompleted();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBatchWaitsForChunksThatAreOnTheWorkersButNeverForMoreThan64(WriteMode mode) {
        IOWorker worker = open(mode);
        List<CompletableFuture<Void>> writes = IntStream.range(0, 70)
                .mapToObj(slot -> worker.store(REGION.chunkAt(slot), () -> new byte[9]))
                .toList();
        for (int encoded = 1; encoded <= 70; encoded++) {
            pool.remove().run();
            run(lane);
            assertThat(writes.stream().filter(CompletableFuture::isDone))
                    .hasSize(mode != WriteMode.BATCHED || encoded == 70 ? encoded : encoded / 64 * 64);
        }
    }

    @Override
    public Executor workers() {
        return pool::add;
    }

    @Override
    public Executor io() {
        return lane::add;
    }

    @Override
    public int workerCount() {
        return 1;
    }

    @Override
    public boolean isIdle() {
        return false;
    }

    @Override
    public long nanoTime() {
        return 0;
    }

    @Override
    public void park(long nanos) {
        throw new AssertionError("nothing here may wait");
    }

    @Override
    public void unpark(Thread thread) {}

    @Override
    public void close() {}
}
