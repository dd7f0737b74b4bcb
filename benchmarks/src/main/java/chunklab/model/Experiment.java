package chunklab.model;

import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.Pyramids;
import chunklab.sim.VirtualThreads;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One configuration of the pipeline, and the workloads that can be run on it. */
public record Experiment(Pyramids pyramids, Scheduler.Factory scheduler, int workers, CostProfile costs, long seed) {
    /** The flight counts as kept up with while the finished land is at most this far short of the view's edge. */
    private static final int ALLOWED_LAG_CHUNKS = 2;

    /** @param bottleneck the busiest resource by name, or what held the work back if none was busy */
    public record Outcome(double chunksPerSecond, double busyWorkers, String bottleneck) {}

    public Experiment {
        costs.meanMillisPerChunk(pyramids);
    }

    public Experiment withWorkers(int count) {
        return new Experiment(pyramids, scheduler, count, costs, seed);
    }

    public Experiment withCosts(CostProfile profile) {
        return new Experiment(pyramids, scheduler, workers, profile, seed);
    }

    /** On virtual cores, from an empty world to the last chunk of the square. */
    public Outcome pregenerate(int side, int inFlight) {
        return pregenerate(side, inFlight, null);
    }

    public Outcome pregenerate(int side, int inFlight, @Nullable Trace trace) {
        try (VirtualThreads threads = new VirtualThreads(workers)) {
            return trace == null
                    ? pregenerate(side, inFlight, threads, threads::spend)
                    : new CostedLevel(
                                    this,
                                    trace.watching(scheduler, threads),
                                    threads,
                                    (step, nanos) -> trace.spend(threads, step, nanos))
                            .pregenerate(side, inFlight);
        }
    }

    /** On any threads, where {@code spend} makes a step take its nanoseconds. */
    Outcome pregenerate(int side, int inFlight, Threads threads, LongConsumer spend) {
        return new CostedLevel(this, scheduler, threads, (step, nanos) -> spend.accept(nanos))
                .pregenerate(side, inFlight);
    }

    /** One player flies straight on as fast as generation lets them. Here the rate counts chunks flown, not made. */
    public Outcome flyAsFastAsPossible(int viewDistance, int chunks) {
        try (VirtualThreads threads = new VirtualThreads(workers)) {
            CostedLevel world = afterJoining(viewDistance, threads);
            for (int x = 1; x <= chunks + ALLOWED_LAG_CHUNKS; x++) {
                world.level.movePlayer("player", new ChunkPos(x, 0), viewDistance);
                world.awaitTicking(column(x + viewDistance - ALLOWED_LAG_CHUNKS, viewDistance));
            }
            return world.outcome(chunks, "player throttle");
        }
    }

    /** One player flies at a set speed, whether generation keeps up or not. */
    Outcome flyAt(double blocksPerSecond, int viewDistance, int chunks) {
        try (VirtualThreads threads = new VirtualThreads(workers)) {
            CostedLevel world = afterJoining(viewDistance, threads);
            for (int x = 1; x <= chunks; x++) {
                world.level.movePlayer("player", new ChunkPos(x, 0), viewDistance);
                world.level.idle(Duration.ofNanos((long) (16e9 / blocksPerSecond)));
            }
            return world.outcome((double) world.finished(), "player throttle");
        }
    }

    private CostedLevel afterJoining(int viewDistance, VirtualThreads threads) {
        CostedLevel world = new CostedLevel(this, scheduler, threads, (step, nanos) -> threads.spend(nanos));
        world.level.movePlayer("player", new ChunkPos(0, 0), viewDistance);
        world.awaitTicking(new ChunkPos(0, 0).square(viewDistance));
        world.startMeasuring();
        return world;
    }

    private static List<ChunkPos> column(int x, int viewDistance) {
        return IntStream.rangeClosed(-viewDistance, viewDistance)
                .mapToObj(z -> new ChunkPos(x, z))
                .toList();
    }
}
