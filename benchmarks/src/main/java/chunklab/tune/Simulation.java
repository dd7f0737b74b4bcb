package chunklab.tune;

import static java.util.Objects.requireNonNull;

import chunklab.generation.Scheduler;
import chunklab.tune.advice.Speeds;
import chunklab.tune.model.CostRange;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Experiment.Outcome;
import chunklab.tune.model.Growth;
import chunklab.tune.model.Limit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Simulates a few pool sizes of each curve when that curve is first asked about, and draws straight lines between. */
final class Simulation implements Speeds {
    static final long SEED = 1;
    static final int MOST_WORKERS = 64;

    private record Curve(Scheduler.Factory scheduler, int inFlight) {}

    private final Experiment base;
    private final int cores;
    private final List<Integer> pools;
    private final Map<Curve, NavigableMap<Integer, Outcome>> curves = new HashMap<>();
    private final Map<Curve, NavigableMap<Integer, Growth>> growths = new HashMap<>();

    Simulation(Experiment base, int cores, boolean quick) {
        this.base = base;
        this.cores = cores;
        this.pools = quick
                ? List.of(2, 4, 8, 16, 32, MOST_WORKERS)
                : List.of(2, 3, 4, 6, 8, 12, 16, 24, 32, 48, MOST_WORKERS);
    }

    @Override
    public Outcome at(Scheduler.Factory scheduler, int inFlight, int workers) {
        int pool = Math.min(workers, MOST_WORKERS);
        NavigableMap<Integer, Outcome> known = curveUpTo(new Curve(scheduler, inFlight), Math.max(pool, cores));
        Map.Entry<Integer, Outcome> below = requireNonNull(known.floorEntry(pool));
        Map.Entry<Integer, Outcome> above = requireNonNull(known.ceilingEntry(pool));
        double along = (double) (pool - below.getKey()) / Math.max(1, above.getKey() - below.getKey());
        Outcome from = below.getValue();
        Outcome to = above.getValue();
        return new Outcome(
                from.chunksPerSecond() + along * (to.chunksPerSecond() - from.chunksPerSecond()),
                from.busyWorkers() + along * (to.busyWorkers() - from.busyWorkers()),
                along < 0.5 ? from.limit() : to.limit());
    }

    /**
     * To be cheap, harsh and kind costs are simulated at every fourfold pool only, down from the machine's. Between those,
     * their distance from the expected curve is interpolated.
     */
    @Override
    public Growth growth(Scheduler.Factory scheduler, int inFlight, int workers) {
        NavigableMap<Integer, Growth> known = growths.computeIfAbsent(new Curve(scheduler, inFlight), this::growthsOf);
        int pool = Math.min(workers, known.lastKey());
        Growth below = requireNonNull(known.floorEntry(pool)).getValue();
        Growth above = requireNonNull(known.ceilingEntry(pool)).getValue();
        double along = below.workers() == above.workers()
                ? 0
                : Math.log((double) pool / below.workers()) / Math.log((double) above.workers() / below.workers());
        double expected = speedUp(scheduler, inFlight, workers);
        ToDoubleFunction<ToDoubleFunction<Growth>> at = end -> expected
                * Math.pow(end.applyAsDouble(below) / below.expected(), 1 - along)
                * Math.pow(end.applyAsDouble(above) / above.expected(), along);
        return new Growth(workers, at.applyAsDouble(Growth::harsh), expected, at.applyAsDouble(Growth::kind));
    }

    private NavigableMap<Integer, Growth> growthsOf(Curve curve) {
        CostRange range = CostRange.of(base.withScheduler(curve.scheduler));
        NavigableMap<Integer, Growth> known = new TreeMap<>(Map.of(1, Growth.ONE_WORKER));
        for (int pool = poolFrom(cores); pool > 1; pool /= 4) {
            double expected = speedUp(curve.scheduler, curve.inFlight, pool);
            known.put(
                    pool,
                    range.growth(
                            pool,
                            one -> one.costs().equals(base.costs()) ? expected : one.steadySpeedUp(curve.inFlight)));
        }
        return known;
    }

    private double speedUp(Scheduler.Factory scheduler, int inFlight, int workers) {
        return at(scheduler, inFlight, workers).chunksPerSecond() / base.oneWorkersRate();
    }

    /** The smallest simulated pool that has this many workers, or else the largest. */
    private int poolFrom(int workers) {
        return pools.stream().filter(pool -> pool >= workers).findFirst().orElse(MOST_WORKERS);
    }

    @Override
    public boolean calibrated() {
        return base.costs().calibrated();
    }

    private NavigableMap<Integer, Outcome> curveUpTo(Curve curve, int workers) {
        NavigableMap<Integer, Outcome> known = curves.computeIfAbsent(
                curve, unused -> new TreeMap<>(Map.of(1, new Outcome(base.oneWorkersRate(), 1, Limit.WORKERS))));
        int largest = poolFrom(workers);
        if (known.lastKey() < largest) {
            Experiment experiment = base.withScheduler(curve.scheduler);
            known.putAll(pools.parallelStream()
                    .filter(pool -> pool > known.lastKey() && pool <= largest)
                    .collect(Collectors.toMap(
                            pool -> pool, pool -> experiment.withWorkers(pool).steady(curve.inFlight))));
        }
        return known;
    }
}
