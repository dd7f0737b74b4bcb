package chunklab.tune.model;

import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;
import chunklab.reports.records.Scaling.Check;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chunks a second with 1, 2, 3 and more workers, as ishland, the author of C2ME, published them for 26.2: 48 like cores,
 * Terralith and Terratonic, and Chunky with 256 in flight. The terrain is not vanilla's, so only the shapes carry over.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum PublishedScaling {
    VANILLA(
            "vanilla",
            Scheduler.LANE,
            "13.22 21.57 26.98 30.12 33.73 35.53 37.17 38.88 39.82 39.02 39.04 38.72 40.16 40.52 40.60 41.98"),
    /** The last four lead straight to the 170 at which a second-hand summary has it level off. */
    PAPER(
            "Paper",
            QueueScheduler.PARALLEL,
            "12.82 25.77 38.29 50.55 61.73 74.15 84.65 93.52 103.44 111.95"
                    + " 118.39 123.73 130.59 134.14 133.54 142.25 149 156 163 170"),
    C2ME(
            "C2ME",
            Scheduler.AREA,
            "29.06 57.25 85.68 115.08 144.05 172.56 203.05 228.74 257.78 287.26"
                    + " 316.04 344.71 373.36 404.99 430.89 458.90");

    private static final int IN_FLIGHT = 256;
    private static final List<Integer> POOLS = List.of(4, 8, 16);
    private static final int FITTING_ROUNDS = 2;

    private final String title;
    private final Scheduler.Factory scheduler;
    private final double[] rates;

    PublishedScaling(String title, Scheduler.Factory scheduler, String rates) {
        this.title = title;
        this.scheduler = scheduler;
        this.rates =
                Arrays.stream(rates.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    /** 26.3 took the surface off the game's lane, so vanilla's row says nothing about it. */
    public static Optional<PublishedScaling> of(Scheduler.Factory scheduler, Pyramids game) {
        return scheduler instanceof QueueScheduler.Serial
                ? Optional.of(PAPER)
                : Arrays.stream(values())
                        .filter(row ->
                                row.scheduler.equals(scheduler) && (row != VANILLA || game.equals(Pyramids.V1_21)))
                        .findFirst();
    }

    /** Over one worker. Past the table's end it stays level, except C2ME's, which showed no sign of doing so. */
    public double speedUp(int workers) {
        int listed = Math.min(workers, rates.length);
        return Arrays.stream(rates, 0, listed).max().orElseThrow()
                / rates[0]
                * (this == C2ME ? (double) workers / listed : 1);
    }

    /** Paper's and C2ME's speed-ups, predicted from a profile that has seen only the vanilla row. */
    static List<Check> checks(long seed, double tolerance) {
        Experiment fitted = fittedToVanilla(seed);
        return Stream.of(PAPER, C2ME)
                .flatMap(row -> POOLS.parallelStream()
                        .map(
                                workers -> new Check(
                                        "ishland",
                                        "Speed-up of " + row.title + " with " + workers + " workers over 1",
                                        row.speedUp(workers),
                                        row.simulatedSpeedUp(fitted, workers),
                                        tolerance,
                                        "The vanilla row gives the lane's share of the cost, but not the share of features within it."))
                        .toList()
                        .stream())
                .toList();
    }

    /**
     * One number is fitted: a factor on the steps that the game gives to its pool, which are those that a terrain pack
     * makes heavier. With many workers, the speed-up is the whole cost over the lane's, and so about linear in it.
     */
    private static Experiment fittedToVanilla(long seed) {
        Experiment experiment = new Experiment(Pyramids.V1_21, Scheduler.LANE, 1, CostProfile.builtIn(), seed);
        List<String> pooled = experiment.pyramids().generation().steps().stream()
                .filter(step -> step.venue() == Venue.POOL)
                .map(step -> CostProfile.key(step.status()))
                .toList();
        for (int round = 0; round < FITTING_ROUNDS; round++) {
            Experiment tried = experiment;
            double shortBy = POOLS.parallelStream()
                    .mapToDouble(workers -> VANILLA.speedUp(workers) / VANILLA.simulatedSpeedUp(tried, workers) - 1)
                    .average()
                    .orElseThrow();
            double whole = tried.costs().meanMillisPerChunk(tried.pyramids());
            double inPool = whole - tried.costs().scaled(pooled::contains, 0).meanMillisPerChunk(tried.pyramids());
            experiment = tried.withCosts(tried.costs().scaled(pooled::contains, 1 + shortBy * whole / inPool));
        }
        return experiment;
    }

    /** One worker never waits, so its rate follows from the profile. */
    private double simulatedSpeedUp(Experiment experiment, int workers) {
        return experiment
                        .withScheduler(scheduler)
                        .withWorkers(workers)
                        .steady(IN_FLIGHT)
                        .chunksPerSecond()
                / experiment.oneWorkersRate();
    }
}
