package chunklab.tune.server;

import chunklab.reports.records.ObservedRun;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a server made with each pool size: all the runs of that pool that count, taken as one. */
public final class ObservedRates {
    private ObservedRates() {}

    /** {@code runs} come oldest first, and each result has the source of its newest. */
    public static NavigableMap<Integer, ObservedRun> byPool(List<ObservedRun> runs) {
        return runs.stream()
                .filter(ObservedRun::counts)
                .collect(Collectors.groupingBy(
                        ObservedRun::pool,
                        TreeMap::new,
                        Collectors.collectingAndThen(Collectors.toList(), ObservedRates::together)));
    }

    /** That of this pool, or else of the pool that is nearest in proportion. */
    public static Optional<ObservedRun> nearest(NavigableMap<Integer, ObservedRun> byPool, int workers) {
        return byPool.values().stream()
                .min(Comparator.comparingDouble(run -> Math.abs(Math.log((double) run.pool() / workers))));
    }

    /** Each counts by its length, but one that was typed in overrules the logs. */
    private static ObservedRun together(List<ObservedRun> runs) {
        ObservedRun newest = runs.get(runs.size() - 1);
        if (newest.wasGiven()) {
            return newest;
        }
        int seconds = runs.stream().mapToInt(ObservedRun::seconds).sum();
        double chunks =
                runs.stream().mapToDouble(run -> run.rate() * run.seconds()).sum();
        return new ObservedRun(
                newest.workers(),
                Math.rint(10 * chunks / seconds) / 10,
                newest.source(),
                newest.dimension(),
                seconds,
                newest.poolAssumed(),
                runs.stream().anyMatch(ObservedRun::skippedChunks),
                newest.verdict());
    }
}
