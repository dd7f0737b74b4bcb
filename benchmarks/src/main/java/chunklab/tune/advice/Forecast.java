package chunklab.tune.advice;

import chunklab.pyramid.Pyramids;
import chunklab.reports.records.ObservedRun;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Limit;
import chunklab.tune.model.Order;
import chunklab.tune.model.PublishedScaling;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * How fast one server would pregenerate under any plan. Every rate in a report comes from here.
 *
 * <p>The server's own runs set the height: the forecast passes through each of them. A model gives only the growth from
 * the nearest run to the plan. There are two models, the simulation and a published table, and both are held to what
 * the cores can do. The lower is the forecast, and the higher the top of its range. Last, saving must keep up.
 *
 * @param present the settings under which the runs are taken to have been made, apart from their pools
 * @param observed by pool size; may be empty
 */
record Forecast(
        Plan present,
        Pyramids game,
        Speeds speeds,
        Cores cores,
        Saving saving,
        NavigableMap<Integer, ObservedRun> observed) {
    /** If a model expected less of a gain than this between two runs, they cannot show that it expects too much. */
    private static final double TELLING_GAIN = 1.15;

    /** In chunks a second. */
    record Estimate(double rate, double high, double busyWorkers, Limit limit) {}

    /** How many times as fast a plan is as the present settings with {@code pool} workers. */
    private interface Model {
        double growth(int pool, Plan plan);
    }

    Forecast with(Cores other) {
        return new Forecast(present, game, speeds, other, saving, observed);
    }

    double rate(Plan plan) {
        return of(plan).rate;
    }

    Estimate of(Plan plan) {
        Estimate made = generation(plan);
        // A scheduler that no setting gives is another server's, which also saves in its own way.
        double saved = saving.server().scheduler().canBe(plan.scheduler()) ? saved(plan) : Double.POSITIVE_INFINITY;
        return made.rate <= saved
                ? new Estimate(made.rate, Math.min(made.high, saved), made.busyWorkers, made.limit)
                : new Estimate(saved, saved, made.busyWorkers * saved / made.rate, Limit.SAVING);
    }

    /** A server that was seen to go faster than its disk was measured to has a faster disk than that. */
    double saved(Plan plan) {
        double fastestSeen =
                observed.values().stream().mapToDouble(ObservedRun::rate).max().orElse(0);
        return saving.chunksPerSecond(plan) * Math.max(1, fastestSeen / saving.chunksPerSecond(present));
    }

    /** As if saving always kept up. */
    Estimate generation(Plan plan) {
        double simulated = anchored(this::simulatedGrowth, plan);
        double published = anchored(this::publishedGrowth, plan);
        // Compression on the workers adds to the time that one of them takes for a chunk.
        double perChunk = 1 / anchored(this::simulatedGrowth, present.withWorkers(1));
        double compressing = (perChunk + saving.secondsOnAWorker(present)) / (perChunk + saving.secondsOnAWorker(plan));
        Experiment.Outcome outcome = simulation(plan);
        boolean coresUsedUp = outcome.limit() == Limit.WORKERS && plan.workers() >= cores.count() - 1;
        return new Estimate(
                compressing * Math.min(simulated, published),
                compressing * Math.max(simulated, published),
                outcome.busyWorkers(),
                coresUsedUp ? Limit.CORES : outcome.limit());
    }

    private double anchored(Model model, Plan plan) {
        if (observed.isEmpty()) {
            return simulated(present.withWorkers(1)) * model.growth(1, plan);
        }
        ToDoubleFunction<ObservedRun> from =
                run -> run.rate() * Math.pow(model.growth(run.pool(), plan), trust(model, run, plan));
        ObservedRun below = Optional.ofNullable(observed.floorEntry(plan.workers()))
                .orElse(observed.firstEntry())
                .getValue();
        ObservedRun above = Optional.ofNullable(observed.ceilingEntry(plan.workers()))
                .orElse(observed.lastEntry())
                .getValue();
        double along = below.equals(above)
                ? 0
                : Math.log((double) plan.workers() / below.pool()) / Math.log((double) above.pool() / below.pool());
        return Math.pow(from.applyAsDouble(below), 1 - along) * Math.pow(from.applyAsDouble(above), along);
    }

    /**
     * From 0 to 1: how much of the gain that the model expected on the way up to this run the server really had. The rest
     * went to something that the model lacks, and will take its share of any further gain too.
     */
    private double trust(Model model, ObservedRun run, Plan plan) {
        boolean atTheEdge = run.pool() == observed.lastKey() && plan.workers() >= run.pool();
        if (observed.size() < 2 || !atTheEdge || !plan.scheduler().equals(present.scheduler())) {
            return 1;
        }
        ObservedRun before = observed.lowerEntry(run.pool()).getValue();
        double expected = model.growth(before.pool(), present.withWorkers(run.pool()));
        return expected < TELLING_GAIN
                ? 1
                : Math.max(0, Math.min(1, Math.log(run.rate() / before.rate()) / Math.log(expected)));
    }

    private double simulatedGrowth(int pool, Plan plan) {
        return simulated(plan) / simulated(present.withWorkers(pool));
    }

    /** The table knows only pool sizes, so the effect of other settings is still the simulation's. */
    private double publishedGrowth(int pool, Plan plan) {
        return PublishedScaling.of(plan.scheduler(), game)
                .filter(table -> plan.inFlight() >= Order.CHUNKY_IN_FLIGHT)
                .map(table -> simulatedGrowth(pool, plan.withWorkers(pool))
                        * published(table, plan.workers())
                        / published(table, pool))
                .orElseGet(() -> simulatedGrowth(pool, plan));
    }

    private double simulated(Plan plan) {
        Experiment.Outcome outcome = simulation(plan);
        return outcome.chunksPerSecond() * cores.efficiency(outcome.busyWorkers());
    }

    private double published(PublishedScaling table, int workers) {
        double speedUp = table.speedUp(Math.min(workers, cores.count()));
        return speedUp * cores.efficiency(speedUp);
    }

    /** A pool may be larger than the machine. */
    private Experiment.Outcome simulation(Plan plan) {
        return speeds.at(plan.scheduler(), plan.inFlight(), Math.min(plan.workers(), cores.count()));
    }
}
