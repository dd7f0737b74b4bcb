package chunklab.cli.inspect;

import java.util.Map;
import java.util.TreeMap;

/** Sums by name. A status is any string that a chunk cares to hold, so the names' number and length are bounded. */
final class Tally {
    private static final int MOST_NAMES = 100;
    private static final int LONGEST_NAME = 80;

    final Map<String, Long> sums = new TreeMap<>();

    void add(String name, long amount) {
        String cut = name.substring(0, Math.min(LONGEST_NAME, name.length()));
        sums.merge(sums.size() < MOST_NAMES || sums.containsKey(cut) ? cut : "others", amount, Long::sum);
    }
}
