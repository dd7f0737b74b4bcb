package chunklab.tune.model;

import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.reports.records.SpeedUp;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * One set-up under the costs that its profile expects, and under the harshest and the kindest that it makes likely.
 *
 * <p>A speed-up does not depend on how dear the steps are, but on the <em>serial share</em>: what the steps that wait for
 * each other cost, against those that run freely. So the doubts about single steps are gathered into one doubt about that
 * share, and its two ends are simulated. No measured speed-up is used.
 */
public record CostRange(Experiment harsh, Experiment expected, Experiment kind) {
    /**
     * An assumption. Nobody has timed 26.3's one terrain step, so a profile may stand in the three that it replaced. Code
     * is not rewritten to be slower, and mods that optimise it make a single worker about twice as fast.
     */
    private static final double LEAST_OF_UNTIMED_TERRAIN = 0.5;

    /** A step whose {@code lowMs} is 0 would otherwise make the share infinite. */
    private static final double LEAST_LEFT = 0.1;

    /** A square of this many chunks a side can lie within one biome. */
    private static final int ONE_BIOME = 16;

    /** One for each kind of land that a square may be. The first is the profile's own, and the built-in one is of mixed land. */
    static List<CostRange> ofLands(Experiment experiment, int side) {
        return side <= ONE_BIOME && experiment.costs().equals(CostProfile.builtIn())
                ? List.of(of(experiment), of(experiment.withCosts(CostProfile.ocean())))
                : List.of(of(experiment));
    }

    static SpeedUp speedUp(List<CostRange> lands, int workers, ToDoubleFunction<Experiment> speedUp) {
        return lands.stream()
                .map(land -> land.growth(workers, speedUp).speedUp())
                .reduce(SpeedUp::holding)
                .orElseThrow();
    }

    public static CostRange of(Experiment experiment) {
        Set<ChunkStatus> serial = serialSteps(experiment);
        Map<Boolean, List<ChunkStatus>> steps = experiment.pyramids().generation().statuses().stream()
                .collect(Collectors.partitioningBy(serial::contains));
        List<ChunkStatus> waiting = steps.getOrDefault(true, List.of());
        List<ChunkStatus> free = steps.getOrDefault(false, List.of());
        CostProfile costs = experiment.costs();
        Doubt share =
                doubtAboutSum(costs, waiting).and(doubtAboutSum(costs, free).inverse());
        // Only the share matters. Making one side cheaper, and never the other dearer, stays within a profile's limits.
        return new CostRange(
                experiment.withCosts(costs.scaled(free, Math.exp(-Math.max(0, share.high())))),
                experiment,
                experiment.withCosts(costs.scaled(waiting, Math.exp(Math.min(0, share.low())))));
    }

    /**
     * The steps that wait for each other under this scheduler, as a small run shows them: those of which it never runs two
     * at once, and those from the first that writes to its neighbours.
     */
    static Set<ChunkStatus> serialSteps(Experiment experiment) {
        ChunkPyramid pyramid = experiment.pyramids().generation();
        Set<ChunkStatus> serial = EnumSet.copyOf(pyramid.statuses());
        serial.removeAll(
                experiment.withWorkers(8).logged(Order.ROWS, 2, 4).log().sideBySide());
        pyramid.steps().stream().dropWhile(step -> step.writeRadius() <= 0).forEach(step -> serial.add(step.status()));
        return serial;
    }

    private static Doubt doubtAboutSum(CostProfile costs, List<ChunkStatus> steps) {
        double sum = steps.stream().mapToDouble(costs::meanMillis).sum();
        Doubt doubt = Doubt.NONE;
        for (ChunkStatus step : sum > 0 ? steps : List.<ChunkStatus>of()) {
            for (CostProfile.Cost part : costs.partsOf(step)) {
                doubt = doubt.and(changed(sum, part.lowMs() - part.meanMs(), part.highMs() - part.meanMs()));
            }
            if (costs.isSumOfParts(step)) {
                doubt = doubt.and(changed(sum, (LEAST_OF_UNTIMED_TERRAIN - 1) * costs.meanMillis(step), 0));
            }
        }
        return doubt;
    }

    private static Doubt changed(double sum, double down, double up) {
        return new Doubt(Math.log(Math.max(LEAST_LEFT, 1 + down / sum)), Math.log1p(up / sum));
    }

    List<Experiment> all() {
        return List.of(harsh, expected, kind);
    }

    /** {@code speedUp} is given each of the three, with that many workers, and may be called from several threads. */
    public Growth growth(int workers, ToDoubleFunction<Experiment> speedUp) {
        double[] each = all().parallelStream()
                .mapToDouble(one -> speedUp.applyAsDouble(one.withWorkers(workers)))
                .toArray();
        return new Growth(workers, each[0], each[1], each[2]);
    }
}
