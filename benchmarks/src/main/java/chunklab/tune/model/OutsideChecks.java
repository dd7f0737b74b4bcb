package chunklab.tune.model;

import chunklab.generation.Scheduler;
import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;
import chunklab.reports.records.Scaling.Check;
import java.util.List;
import java.util.stream.Stream;

/** The simulator's predictions for set-ups that other people have measured. Nothing is fitted to any of them. */
public final class OutsideChecks {
    private static final double TOLERANCE = 0.25;
    private static final String STEEL = "Steel-Foundation/SteelDocs";

    private OutsideChecks() {}

    /** Every published figure. */
    public static List<Check> all(long seed) {
        Experiment game = new Experiment(Pyramids.V1_21, Scheduler.LANE, 1, CostProfile.builtIn(), seed);
        return Stream.of(checks(PublishedSweep.ALL.stream(), seed), chunky(game), List.of(flight(game.withWorkers(15))))
                .flatMap(List::stream)
                .toList();
    }

    /** In a few seconds: the largest pool of each sweep of one scheduler. None if nobody has published one. */
    public static List<Check> of(Scheduler.Factory scheduler, long seed) {
        return checks(
                PublishedSweep.ALL.stream()
                        .filter(sweep -> sweep.scheduler().equals(scheduler))
                        .map(PublishedSweep::largestPool),
                seed);
    }

    private static List<Check> checks(Stream<PublishedSweep> sweeps, long seed) {
        return sweeps.parallel().flatMap(sweep -> sweep.checks(seed).stream()).toList();
    }

    private static List<Check> chunky(Experiment game) {
        Experiment.Outcome outcome = game.withWorkers(31).steady(Order.CHUNKY_IN_FLIGHT);
        return List.of(
                Check.ofFigure(
                        STEEL,
                        "Chunks a second on 32 threads, with Chunky's 50 in flight",
                        137,
                        outcome.chunksPerSecond(),
                        TOLERANCE,
                        "An absolute rate follows the speed of the processor, and the profile is from another one."),
                Check.ofFigure(
                        STEEL,
                        "Busy cores in that run",
                        4.4,
                        outcome.busyWorkers(),
                        TOLERANCE,
                        "The measurement includes JIT, GC, saving and the server thread; the prediction counts generation steps only."));
    }

    private static Check flight(Experiment game) {
        ChunkPyramid.Builder builder = ChunkPyramid.builder();
        game.pyramids().generation().steps().stream().skip(1).forEach(step -> {
            boolean moved = step.status() == ChunkStatus.SURFACE || step.status() == ChunkStatus.CARVERS;
            builder.step(step.status(), moved ? Venue.POOL : step.venue());
            step.directDependencies()
                    .forEach(need ->
                            builder.requires(need, step.directDependencies().lastIndexOf(need)));
            if (step.writeRadius() >= 0) {
                builder.writes(step.writeRadius());
            }
        });
        Experiment forked = new Experiment(
                Pyramids.of("forked", builder.build()), game.scheduler(), game.workers(), game.costs(), game.seed());
        return Check.ofFigure(
                "dennissoftman/chunk-express",
                "Gain from moving surface and carvers off the lane, flying at 72 blocks/s with view 12 (15 workers assumed)",
                1.6,
                forked.flyAt(72, 12, 60).chunksPerSecond()
                        / game.flyAt(72, 12, 60).chunksPerSecond(),
                TOLERANCE,
                "The gain is capped by what the flight asks for, which depends on the processor's speed, and the real pool size is not known.");
    }
}
