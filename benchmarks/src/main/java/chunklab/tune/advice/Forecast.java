package chunklab.tune.advice;

import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.SpeedUp;
import chunklab.tune.model.Doubt;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Growth;
import chunklab.tune.model.Limit;
import chunklab.tune.server.ObservedRates;
import java.util.DoubleSummaryStatistics;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How fast one server would pregenerate under any plan. Every rate in a report comes from here.
 *
 * <p>The server's own runs set the height: the forecast passes through them. With none, {@link OrdinaryServers} set it.
 * The simulation gives only the growth from there to the plan, held to what the cores can do. Last, saving must keep up.
 *
 * <p>A range costs further simulations, so plans are compared by {@link #rate}, and only what is shown gets a range.
 *
 * @param present the settings under which the runs are taken to have been made, apart from their pools
 * @param observed by pool size; may be empty
 */
record Forecast(Plan present, Speeds speeds, Cores cores, Saving saving, NavigableMap<Integer, ObservedRun> observed) {
    /** If less of a gain than this was expected between two runs, they cannot show that too much is expected. */
    private static final double TELLING_GAIN = 1.15;

    /** In chunks a second. */
    record Estimate(double rate, double low, double high, double busyWorkers, Limit limit) {}

    Forecast with(Cores other) {
        return new Forecast(present, speeds, other, saving, observed);
    }

    double rate(Plan plan) {
        return Math.min(generated(plan), mostSaved(plan));
    }

    Estimate of(Plan plan) {
        Estimate made = generation(plan);
        double saved = mostSaved(plan);
        return new Estimate(
                Math.min(made.rate, saved),
                Math.min(made.low, saved),
                Math.min(made.high, saved),
                made.busyWorkers * Math.min(1, saved / made.rate),
                made.rate <= saved ? made.limit : Limit.SAVING);
    }

    /** As if saving always kept up. */
    Estimate generation(Plan plan) {
        double rate = generated(plan);
        // The slowest and the fastest ordinary server were both seen, so either may have either end of the growth.
        Doubt growth = fromAnchor(plan);
        Experiment.Outcome outcome = simulation(plan);
        boolean coresUsedUp = outcome.limit() == Limit.WORKERS
                && pool(plan)
                        >= Math.min(cores.roomToPregenerate(), saving.server().mostWorkers());
        return new Estimate(
                rate,
                growth.least(ofHeight().least(rate)),
                growth.most(ofHeight().most(rate)),
                outcome.busyWorkers(),
                coresUsedUp ? Limit.CORES : outcome.limit());
    }

    /** The height cancels, unless it decides whether saving keeps up. So a gain is far surer than either rate. */
    SpeedUp gain(Plan from, Plan to) {
        Doubt growth = wasObserved(from) || wasObserved(to)
                ? fromAnchor(to).and(fromAnchor(from).inverse())
                : Doubt.about(growth(to).over(growth(from)));
        DoubleSummaryStatistics gains = DoubleStream.of(
                        ofHeight().least(1), 1, ofHeight().most(1))
                .flatMap(height -> DoubleStream.of(growth.least(1), growth.most(1))
                        .map(share -> Math.min(mostSaved(to), height * share * generated(to))
                                / Math.min(mostSaved(from), height * generated(from))))
                .summaryStatistics();
        return new SpeedUp(rate(to) / rate(from), gains.getMin(), gains.getMax());
    }

    /** This plan with the {@link Knee} of the pools up to that size. */
    Plan enough(Plan plan, int mostWorkers) {
        return Knee.of(
                IntStream.rangeClosed(1, mostWorkers)
                        .mapToObj(plan::withWorkers)
                        .toList(),
                this::rate);
    }

    /** Whether the server has run in just this way. */
    boolean wasObserved(Plan plan) {
        return observed.containsKey(plan.workers()) && plan.equals(present.withWorkers(plan.workers()));
    }

    /** Whether nothing of this server's own sets the height. */
    boolean isOfOrdinaryServers() {
        return observed.isEmpty() && !speeds.calibrated();
    }

    /** A server that was seen to go faster than its disk was measured to has a faster disk than that. */
    double saved(Plan plan) {
        double fastestSeen =
                observed.values().stream().mapToDouble(ObservedRun::rate).max().orElse(0);
        return saving.chunksPerSecond(plan) * Math.max(1, fastestSeen / saving.chunksPerSecond(present));
    }

    /** As if saving always kept up. Compression on the workers adds to the time that one of them takes for a chunk. */
    double generated(Plan plan) {
        double perChunk = simulated(present) / anchored(present) / oneWorker();
        return anchored(plan)
                * (perChunk + saving.secondsOnAWorker(present))
                / (perChunk + saving.secondsOnAWorker(plan));
    }

    /** A scheduler that no setting gives is another server's, which also saves in its own way. */
    private double mostSaved(Plan plan) {
        return saving.server().scheduler().canBe(plan.scheduler()) ? saved(plan) : Double.POSITIVE_INFINITY;
    }

    private double anchored(Plan plan) {
        if (observed.isEmpty()) {
            return simulated(plan) * (isOfOrdinaryServers() ? OrdinaryServers.MIDDLE / oneWorker() : 1);
        }
        ToDoubleFunction<ObservedRun> from =
                run -> run.rate() * Math.pow(expectedGain(run.pool(), plan), trust(run, plan));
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
     * From 0 to 1: how much of the gain that was expected on the way up to this run the server really had. The rest went
     * to something that the simulation lacks, and will take its share of any further gain too.
     */
    private double trust(ObservedRun run, Plan plan) {
        boolean atTheEdge = run.pool() == observed.lastKey() && plan.workers() >= run.pool();
        if (observed.size() < 2 || !atTheEdge || !plan.scheduler().equals(present.scheduler())) {
            return 1;
        }
        ObservedRun before = observed.lowerEntry(run.pool()).getValue();
        double expected = expectedGain(before.pool(), present.withWorkers(run.pool()));
        return expected < TELLING_GAIN
                ? 1
                : Math.max(0, Math.min(1, Math.log(run.rate() / before.rate()) / Math.log(expected)));
    }

    private Doubt ofHeight() {
        return isOfOrdinaryServers()
                ? Doubt.about(OrdinaryServers.MIDDLE, OrdinaryServers.SLOWEST, OrdinaryServers.FASTEST)
                : Doubt.NONE;
    }

    /** Of the growth from the nearest run, or else from one worker. */
    private Doubt fromAnchor(Plan plan) {
        return Doubt.about(growth(plan)
                .over(ObservedRates.nearest(observed, plan.workers())
                        .map(run -> growth(present.withWorkers(run.pool())))
                        .orElse(Growth.ONE_WORKER)));
    }

    private double expectedGain(int pool, Plan plan) {
        return simulated(plan) / simulated(present.withWorkers(pool));
    }

    private double oneWorker() {
        return speeds.at(present.scheduler(), present.inFlight(), 1).chunksPerSecond() * cores.efficiency(1);
    }

    private double simulated(Plan plan) {
        Experiment.Outcome outcome = simulation(plan);
        return outcome.chunksPerSecond() * cores.efficiency(outcome.busyWorkers());
    }

    private Experiment.Outcome simulation(Plan plan) {
        return speeds.at(plan.scheduler(), plan.inFlight(), pool(plan));
    }

    private Growth growth(Plan plan) {
        return pool(plan) == 1 ? Growth.ONE_WORKER : speeds.growth(plan.scheduler(), plan.inFlight(), pool(plan));
    }

    /** The workers that can generate at once. A pool may be larger than the machine. */
    private int pool(Plan plan) {
        return saving.server().leavesGenerationToTheGame(plan.scheduler())
                ? Math.max(1, cores.count() - 1)
                : Math.min(plan.workers(), cores.count());
    }
}
