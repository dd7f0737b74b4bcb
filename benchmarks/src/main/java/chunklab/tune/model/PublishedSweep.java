package chunklab.tune.model;

import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.Scaling.Check;
import chunklab.reports.records.SpeedUp;
import chunklab.sim.QueueScheduler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One job that somebody has timed on the real game with one worker and with more. These judge the simulation's ranges,
 * so nothing else may read them.
 *
 * @param rows smallest pool first
 */
record PublishedSweep(
        String source, Scheduler.Factory scheduler, Pyramids game, Job job, List<Timing> rows, String causeOfMiss) {

    /** A square of {@code side} chunks a side, from an empty world. */
    record Job(Order order, int side, int inFlight) {
        private static final int ENDLESS = Integer.MAX_VALUE;

        static Job steady(int inFlight) {
            return new Job(Order.CHUNKY, ENDLESS, inFlight);
        }

        double speedUp(Experiment one) {
            return side == ENDLESS
                    ? one.steadySpeedUp(inFlight)
                    : one.pregenerate(order, side, inFlight).chunksPerSecond()
                            / one.withWorkers(1)
                                    .pregenerate(order, side, inFlight)
                                    .chunksPerSecond();
        }
    }

    record Timing(String what, int workers, double speedUp) {}

    private static final String TERRAIN_PACK = "A terrain pack makes the steps that run freely much dearer.";

    static final List<PublishedSweep> ALL = List.of(
            ishland(
                    "vanilla",
                    Scheduler.LANE,
                    "13.22 21.57 26.98 30.12 33.73 35.53 37.17 38.88 39.82 39.02 39.04 38.72 40.16 40.52 40.60 41.98"),
            ishland(
                    "Paper",
                    QueueScheduler.PARALLEL,
                    "12.82 25.77 38.29 50.55 61.73 74.15 84.65 93.52 103.44 111.95 118.39 123.73 130.59 134.14 133.54 142.25"),
            ishland(
                    "C2ME",
                    Scheduler.AREA,
                    "29.06 57.25 85.68 115.08 144.05 172.56 203.05 228.74 257.78 287.26 316.04 344.71 373.36 404.99 430.89 458.90"),
            new PublishedSweep(
                    "cubepals' summary of ishland",
                    QueueScheduler.PARALLEL,
                    Pyramids.V1_21,
                    Job.steady(256),
                    List.of(new Timing("Paper 26.2 where it levels off", 20, 170 / 12.82)),
                    "The set-up of those longer runs is not known, and is taken to be that of the shorter ones."),
            new PublishedSweep(
                    "cubepals/cubepals",
                    Scheduler.LANE,
                    Pyramids.V26_3,
                    Job.steady(Order.CHUNKY_IN_FLIGHT),
                    // Their one worker had a second processor beside it, as the larger pools had one to spare.
                    List.of(new Timing("Fabric 26.3", 3, 146 / 68.0), new Timing("Fabric 26.3", 7, 222 / 68.0)),
                    "Its cores are not all alike, and nobody has timed the steps of 26.3."),
            new PublishedSweep(
                    "ZhenyuZhang-sys/distributed-mc",
                    Scheduler.LANE,
                    Pyramids.V1_21,
                    new Job(Order.CHUNKY, 16, Order.CHUNKY_IN_FLIGHT),
                    List.of(
                            new Timing("Fabric 1.21.1, 16 by 16 of mountain", 3, 15.9 / 7.7),
                            new Timing("Fabric 1.21.1, 16 by 16 of jungle", 3, 19.9 / 8.8),
                            new Timing("Fabric 1.21.1, 16 by 16 of ocean", 3, 24.0 / 9.5)),
                    "Each run lasts under a minute, and is mostly margin."),
            new PublishedSweep(
                    "Soju06/hyperchunk",
                    Scheduler.LANE,
                    Pyramids.V1_21,
                    new Job(Order.ROWS, 32, 32 * 32),
                    List.of(new Timing("vanilla 26.2, 32 by 32 forced at once", 19, 2.2)),
                    "It ran on a busy shared host."),
            new PublishedSweep(
                    "AstroQuestStudio/Lanterne",
                    Scheduler.LANE,
                    Pyramids.V1_21,
                    new Job(Order.ROWS, 8, 1),
                    List.of(new Timing("vanilla 26.2, 8 by 8, one request at a time", 15, 1.22)),
                    "Each request waits on many hand-overs between threads, which cost nothing here."));

    /** Chunks a second from 1 worker up, second-hand: 48 like cores, Terralith and Terratonic, and 256 in flight. */
    private static PublishedSweep ishland(String server, Scheduler.Factory scheduler, String table) {
        double[] rates =
                Arrays.stream(table.split(" ")).mapToDouble(Double::parseDouble).toArray();
        List<Timing> rows = IntStream.range(1, rates.length)
                .mapToObj(index -> new Timing(server + " 26.2 with terrain packs", index + 1, rates[index] / rates[0]))
                .toList();
        return new PublishedSweep("ishland", scheduler, Pyramids.V1_21, Job.steady(256), rows, TERRAIN_PACK);
    }

    /** Only the rows of the largest pool, where the costs matter most. */
    PublishedSweep largestPool() {
        int largest = rows.get(rows.size() - 1).workers;
        return new PublishedSweep(
                source,
                scheduler,
                game,
                job,
                rows.stream().filter(row -> row.workers == largest).toList(),
                causeOfMiss);
    }

    List<Check> checks(long seed) {
        List<CostRange> lands =
                CostRange.ofLands(new Experiment(game, scheduler, 1, CostProfile.builtIn(), seed), job.side);
        Map<Integer, SpeedUp> simulated = new HashMap<>();
        List<Check> checks = new ArrayList<>();
        for (Timing row : rows) {
            checks.add(Check.ofRange(
                    source,
                    "Speed-up of " + row.workers + " workers over 1, " + row.what,
                    // More than that is an error of timing.
                    Math.min(row.speedUp, row.workers),
                    simulated.computeIfAbsent(row.workers, workers -> CostRange.speedUp(lands, workers, job::speedUp)),
                    causeOfMiss));
        }
        return checks;
    }
}
