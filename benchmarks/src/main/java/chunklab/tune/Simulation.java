package chunklab.tune;

import chunklab.generation.Scheduler;
import chunklab.model.CostProfile;
import chunklab.model.Experiment;
import chunklab.model.OutsideChecks;
import chunklab.model.Trace;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.reports.Scaling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the pipeline on virtual cores for the pool sizes that matter to one server. */
record Simulation(Server server, Pyramids game, CostProfile costs, boolean quick) {
    static final long SEED = 1;

    private static final int MOST_WORKERS = 64;
    private static final int IN_FLIGHT = 200;
    private static final int CHUNKS_FLOWN = 24;

    /** The most that this server could generate in a large job, if saving cost nothing. */
    record Ceiling(double chunksPerSecond, double largeJobFactor) {}

    /** A square's time grows with its area and, through its rim, with its side. Two sizes tell the two apart. */
    Ceiling ceiling() {
        Experiment most = new Experiment(
                game,
                server.kind().scheduler(),
                Math.min(MOST_WORKERS, server.mostWorkersToPregenerate()),
                costs,
                SEED);
        double[] rates = IntStream.of(side(), 2 * side())
                .parallel()
                .mapToDouble(side -> most.pregenerate(side, IN_FLIGHT).chunksPerSecond())
                .toArray();
        // With very many workers a small square starves them, and the fit would promise more than a rim can explain.
        double large = 1 / Math.max(2 / rates[1] - 1 / rates[0], 0.8 / rates[1]);
        return new Ceiling(large, large / rates[0]);
    }

    /** Writes {@code trace}, of the pool that suits pregeneration. */
    Scaling run(double ioLaneChunksPerSecond, Ceiling ceiling, Path trace) throws IOException {
        List<Scaling.Point> points = Stream.of(Scheduler.LANE, Scheduler.AREA)
                .flatMap(scheduler ->
                        poolSizes().mapToObj(workers -> new Experiment(game, scheduler, workers, costs, SEED)))
                .toList()
                .parallelStream()
                .map(this::point)
                .toList();
        Scaling curves = scaling(ioLaneChunksPerSecond, ceiling, points, List.of(), List.of(), List.of());
        Experiment own = new Experiment(
                game, server.kind().scheduler(), new PoolAdvice(server, curves).poolInPlay(), costs, SEED);
        List<Scaling.Flight> flights = (quick ? Stream.of(6, 10) : Stream.of(6, 10, 16))
                .parallel()
                .map(view -> flight(own, view))
                .toList();
        Trace timeline = new Trace();
        own.withWorkers(curves.knee(curves.scheduler(), server.mostWorkersToPregenerate())
                        .workers())
                .pregenerate(24, IN_FLIGHT, timeline);
        timeline.writeTo(trace);
        return scaling(
                ioLaneChunksPerSecond,
                ceiling,
                points,
                flights,
                quick ? List.of() : OutsideChecks.run(SEED),
                timeline.excerpt());
    }

    private Scaling scaling(
            double ioLane,
            Ceiling ceiling,
            List<Scaling.Point> points,
            List<Scaling.Flight> flights,
            List<Scaling.Check> checks,
            List<Scaling.Span> timeline) {
        List<String> rings = game.generation().step(ChunkStatus.FULL).accumulatedDependencies().stream()
                .map(status -> status.name().toLowerCase(Locale.ROOT))
                .toList();
        return new Scaling(
                game.name(),
                costs.source(),
                costs.calibrated(),
                server.cores(),
                side(),
                IN_FLIGHT,
                server.kind().scheduler().id(),
                ioLane,
                ceiling.largeJobFactor(),
                rings,
                points,
                flights,
                checks,
                timeline);
    }

    private int side() {
        return quick ? 24 : 40;
    }

    private IntStream poolSizes() {
        IntStream usual = (quick
                        ? IntStream.of(1, 2, 3, 4, 8, 16, 32, 64)
                        : IntStream.of(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64))
                .filter(workers -> workers <= Math.max(16, server.cores()));
        return IntStream.concat(
                        usual,
                        IntStream.of(
                                server.workersThatCanRun(),
                                server.mostWorkersInPlay(),
                                server.mostWorkersToPregenerate()))
                .map(workers -> Math.min(workers, MOST_WORKERS))
                .distinct()
                .sorted();
    }

    private Scaling.Point point(Experiment experiment) {
        Experiment.Outcome outcome = experiment.pregenerate(side(), IN_FLIGHT);
        ToDoubleFunction<ToDoubleFunction<CostProfile.Cost>> rateAt = end -> experiment
                .withCosts(costs.withMeans(end))
                .pregenerate(side(), IN_FLIGHT)
                .chunksPerSecond();
        return new Scaling.Point(
                experiment.scheduler().id(),
                experiment.workers(),
                outcome.chunksPerSecond(),
                rateAt.applyAsDouble(CostProfile.Cost::highMs),
                rateAt.applyAsDouble(cost -> Math.max(cost.lowMs(), cost.meanMs() / 100)),
                outcome.busyWorkers(),
                outcome.bottleneck());
    }

    private static Scaling.Flight flight(Experiment experiment, int view) {
        Experiment.Outcome outcome = experiment.flyAsFastAsPossible(view, CHUNKS_FLOWN);
        return new Scaling.Flight(
                view,
                experiment.workers(),
                16 * outcome.chunksPerSecond(),
                outcome.busyWorkers(),
                outcome.bottleneck());
    }
}
