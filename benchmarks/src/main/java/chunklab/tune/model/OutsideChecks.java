package chunklab.tune.model;

import chunklab.generation.Scheduler;
import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;
import chunklab.reports.records.Scaling.Check;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The simulator's predictions for set-ups that other people have measured. Nothing is fitted to any of them. */
public final class OutsideChecks {
    private static final double TOLERANCE = 0.25;
    private static final String STEEL = "Steel-Foundation/SteelDocs";

    private OutsideChecks() {}

    public static List<Check> run(long seed) {
        Experiment game = new Experiment(Pyramids.V1_21, Scheduler.LANE, 1, CostProfile.builtIn(), seed);
        return Stream.<Supplier<List<Check>>>of(
                        () -> PublishedScaling.checks(seed, TOLERANCE),
                        () -> chunky(game),
                        () -> List.of(
                                new Check(
                                        "Soju06/hyperchunk",
                                        "Speed-up of 19 workers over 1, 32 by 32 forced at once",
                                        2.2,
                                        speedUp(game, 19, 32, 32 * 32),
                                        TOLERANCE,
                                        "It hangs on the lane's share of the cost, surface and features, where sources differ twofold."),
                                new Check(
                                        "AstroQuestStudio/Lanterne",
                                        "Speed-up of 15 workers over 1, one request at a time, 8 by 8",
                                        1.22,
                                        speedUp(game, 15, 8, 1),
                                        TOLERANCE,
                                        "Each request waits on many hand-overs between threads, which cost nothing here, and a run this short is mostly JIT warm-up."),
                                flight(game.withWorkers(15))))
                .parallel()
                .flatMap(checks -> checks.get().stream())
                .toList();
    }

    private static List<Check> chunky(Experiment game) {
        Experiment.Outcome outcome = game.withWorkers(31).steady(Order.CHUNKY_IN_FLIGHT);
        return List.of(
                new Check(
                        STEEL,
                        "Chunks a second on 32 threads, with Chunky's 50 in flight",
                        137,
                        outcome.chunksPerSecond(),
                        TOLERANCE,
                        "An absolute rate follows the speed of the processor, and the profile is from another one."),
                new Check(
                        STEEL,
                        "Busy cores in that run",
                        4.4,
                        outcome.busyWorkers(),
                        TOLERANCE,
                        "The measurement includes JIT, GC, saving and the server thread; the prediction counts generation steps only."));
    }

    private static double speedUp(Experiment game, int workers, int side, int inFlight) {
        return game.withWorkers(workers).pregenerate(Order.ROWS, side, inFlight).chunksPerSecond()
                / game.pregenerate(Order.ROWS, side, inFlight).chunksPerSecond();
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
        return new Check(
                "dennissoftman/chunk-express",
                "Gain from moving surface and carvers off the lane, flying at 72 blocks/s with view 12 (15 workers assumed)",
                1.6,
                forked.flyAt(72, 12, 60).chunksPerSecond()
                        / game.flyAt(72, 12, 60).chunksPerSecond(),
                TOLERANCE,
                "The gain is capped by what the flight asks for, which depends on the processor's speed, and the real pool size is not known.");
    }
}
