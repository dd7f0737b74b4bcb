package chunklab.tune.advice;

import java.util.List;

/**
 * What stands in for a server that has no run of its own: the Chunky runs in twelve public server folders. They are of
 * Paper and its forks from 1.19 to 1.21.11, with 1 to 6 workers, and many are on small shared machines.
 */
final class OrdinaryServers {
    /** Chunks a second for each worker. */
    private static final List<Double> RATES =
            List.of(4.4, 5.3, 6.4, 6.4, 10.8, 11.1, 11.8, 12.3, 16.1, 20.7, 21.0, 24.9);

    static final int COUNT = RATES.size();
    static final double SLOWEST = RATES.get(0);
    static final double MIDDLE = (RATES.get((COUNT - 1) / 2) + RATES.get(COUNT / 2)) / 2;
    static final double FASTEST = RATES.get(COUNT - 1);

    private OrdinaryServers() {}
}
