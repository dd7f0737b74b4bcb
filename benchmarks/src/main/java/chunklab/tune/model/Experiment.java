package chunklab.tune.model;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.idle.IdleTime;
import chunklab.idle.RunLog;
import chunklab.idle.Trace;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.reports.simulate.PyramidFacts;
import chunklab.reports.text.Numbers;
import chunklab.sim.VirtualCores;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One configuration of the pipeline, and the workloads that can be run on it. */
public record Experiment(Pyramids pyramids, Scheduler.Factory scheduler, int workers, CostProfile costs, long seed) {
    /** Chunks that finish before a steady rate is timed, beyond those that the first requests bring. */
    private static final int SETTLING_CHUNKS = 64;

    public record Outcome(double chunksPerSecond, double busyWorkers, Limit limit) {}

    record Logged(Outcome outcome, RunLog log) {}

    public Experiment {
        costs.meanMillisPerChunk(pyramids);
    }

    public Experiment withWorkers(int count) {
        return new Experiment(pyramids, scheduler, count, costs, seed);
    }

    public Experiment withCosts(CostProfile profile) {
        return new Experiment(pyramids, scheduler, workers, profile, seed);
    }

    public Experiment withScheduler(Scheduler.Factory other) {
        return new Experiment(pyramids, other, workers, costs, seed);
    }

    /** Generous: a chunk of the square or of its rim keeps about 4 kB, and more while it is in flight. */
    public static long heapBytesFor(int side) {
        return (side + 32L) * (side + 32L) * 16_000;
    }

    /** On virtual cores, from an empty world to the last chunk of the square. */
    public Outcome pregenerate(Order order, int side, int inFlight) {
        try (VirtualCores threads = new VirtualCores(workers)) {
            return on(threads, threads::spend).pregenerate(order.square(side), inFlight);
        }
    }

    /** The same, with a log of all that ran and waited. */
    Logged logged(Order order, int side, int inFlight) {
        try (VirtualCores threads = new VirtualCores(workers)) {
            RunLog log = new RunLog(threads);
            CostedLevel world = new CostedLevel(this, log.watching(scheduler), threads, log::spend);
            Outcome outcome = world.pregenerate(order.square(side), inFlight);
            return new Logged(new Outcome(outcome.chunksPerSecond, log.busyWorkers(), outcome.limit), log);
        }
    }

    public Trace trace(Order order, int side, int inFlight) {
        RunLog log = logged(order, side, inFlight).log();
        return traceOf(log, new IdleTime(log));
    }

    /** A page shows as long as one worker takes for eight chunks, which is the same under every scheduler. */
    Trace traceOf(RunLog log, IdleTime idle) {
        return new Trace(toString(), log, idle, 8 * costs.meanMillisPerChunk(pyramids));
    }

    /**
     * The rate that Chunky settles at in a job so large that its rim does not count.
     *
     * <p>Such a job goes along the side of a ring, and each region has finished land on two sides: the ring before, and
     * the region before. The work repeats with every region, so one region's worth of chunks is timed.
     * More requests than that in flight are simulated as that many.
     */
    public Outcome steady(int requests) {
        int inFlight = Math.min(requests, RegionPos.CHUNKS);
        int side = Order.REGION_SIDE;
        int skipped = inFlight + SETTLING_CHUNKS;
        int regions = 2 + (skipped + inFlight) / RegionPos.CHUNKS;
        try (VirtualCores threads = new VirtualCores(workers)) {
            CostedLevel world = on(threads, threads::spend);
            world.prepare(Stream.concat(
                            IntStream.range(0, side).mapToObj(x -> new ChunkPos(x, side)),
                            IntStream.rangeClosed(side - side * regions, side).mapToObj(z -> new ChunkPos(-1, z)))
                    .toList());
            Stream<ChunkPos> job =
                    IntStream.range(0, regions).boxed().flatMap(z -> Order.hilbert(new RegionPos(0, -z)));
            return world.sample(job, inFlight, skipped, RegionPos.CHUNKS);
        }
    }

    /** One worker never waits, and FULL is the server thread's, so this needs no simulation. */
    public double oneWorkersRate() {
        String full = CostProfile.key(ChunkStatus.FULL);
        double all = costs.meanMillisPerChunk(pyramids);
        double onServerThread = requireNonNull(costs.steps().get(full)).meanMs();
        return 1000 / Math.max(all - onServerThread, onServerThread);
    }

    public double steadySpeedUp(int requests) {
        return steady(requests).chunksPerSecond() / oneWorkersRate();
    }

    /** On any threads, where {@code spend} makes a step take its nanoseconds. */
    CostedLevel on(Threads threads, LongConsumer spend) {
        return new CostedLevel(this, scheduler, threads, (chunk, step, nanos) -> spend.accept(nanos));
    }

    /** One player flies at a set speed, whether generation keeps up or not. */
    Outcome flyAt(double blocksPerSecond, int viewDistance, int chunks) {
        try (VirtualCores threads = new VirtualCores(workers)) {
            CostedLevel world = on(threads, threads::spend);
            world.level.movePlayer("player", new ChunkPos(0, 0), viewDistance);
            world.awaitTicking(new ChunkPos(0, 0).square(viewDistance));
            world.startMeasuring();
            for (int x = 1; x <= chunks; x++) {
                world.level.movePlayer("player", new ChunkPos(x, 0), viewDistance);
                world.level.idle(Duration.ofNanos((long) (16e9 / blocksPerSecond)));
            }
            return world.outcome((double) world.finished());
        }
    }

    /** What it takes to finish one chunk, and what each step costs. */
    public PyramidFacts pyramidFacts() {
        ChunkStep full = pyramids.generation().step(ChunkStatus.FULL);
        return new PyramidFacts(
                pyramids.name(),
                full.accumulatedDependencies().stream().map(CostProfile::key).toList(),
                pyramids.generation().steps().stream()
                        .map(step -> new PyramidFacts.StepFacts(
                                CostProfile.key(step.status()),
                                step.venue().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                                full.accumulatedRadiusOf(step.status()),
                                step.writeRadius(),
                                costs.meanMillis(step.status())))
                        .toList());
    }

    @Override
    public String toString() {
        return scheduler.id() + " on " + pyramids.name() + ", " + Numbers.count(workers, "worker");
    }
}
