package chunklab.tune.advice;

import chunklab.bench.Contender;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.text.Numbers;
import chunklab.tune.model.Growth;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How much work a server's processors do together. Threads that share a core, slow cores and a container's quota all
 * make that less than their number.
 *
 * @param speedUps of bare threads over one, by their number; empty if the server is on another machine than this
 */
record Cores(int count, NavigableMap<Integer, Double> speedUps) {
    static Cores unmeasured(int count) {
        return new Cores(count, new TreeMap<>());
    }

    /** What was measured here says nothing of a machine with more processors. */
    static Cores of(int count, List<Measurement> measurements) {
        NavigableMap<Integer, Double> speedUps = new TreeMap<>();
        for (Measurement one : threadsIn(measurements)) {
            int threads = Integer.parseInt(one.param("workers"));
            speedUps.put(
                    threads,
                    Math.max(1, Math.min(threads, threadsIn(measurements).get(0).micros() / one.micros())));
        }
        return speedUps.ceilingKey(count) == null ? unmeasured(count) : new Cores(count, speedUps);
    }

    static List<Ratio> ratios(List<Measurement> measurements) {
        List<Measurement> threads = threadsIn(measurements);
        return threads.stream()
                .skip(1)
                .map(many -> Ratio.paired(threads.get(0), many))
                .toList();
    }

    private static List<Measurement> threadsIn(List<Measurement> measurements) {
        return measurements.stream()
                .filter(one -> one.benchmark().equals(Contender.Kind.THREADS.benchmark))
                .toList();
    }

    /** One core is the server thread's, unless there are only two: with nobody playing, that thread is mostly idle. */
    int roomToPregenerate() {
        return count <= 2 ? count : count - 1;
    }

    /** The share of its full speed that each of this many busy workers keeps. */
    double efficiency(double busyWorkers) {
        double wanted = Math.max(1, busyWorkers * (1 + Growth.OVERHEAD));
        return capacity(Math.min(count, wanted)) / wanted;
    }

    private double capacity(double threads) {
        Map.Entry<Integer, Double> below = speedUps.floorEntry((int) threads);
        Map.Entry<Integer, Double> above = speedUps.higherEntry((int) threads);
        if (below == null || above == null) {
            return below == null ? threads : below.getValue();
        }
        double slope = Math.max(0, above.getValue() - below.getValue()) / (above.getKey() - below.getKey());
        return below.getValue() + slope * (threads - below.getKey());
    }

    Optional<String> measured() {
        return Optional.ofNullable(speedUps.lastEntry())
                .map(most -> "On this machine " + Numbers.count(most.getKey(), "bare thread") + " do "
                        + Numbers.number(most.getValue())
                        + " times the work of one, and the forecast is held to that.");
    }
}
