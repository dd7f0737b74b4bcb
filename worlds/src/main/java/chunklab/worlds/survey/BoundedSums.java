package chunklab.worlds.survey;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Sums by name. A status or an id is any string that a chunk cares to hold, so their number and length are bounded. */
final class BoundedSums {
    private static final String OTHERS = "others";
    private static final int LONGEST_NAME = 80;

    private final int mostNames;
    private final Map<String, Long> sums = new HashMap<>();

    BoundedSums(int mostNames) {
        this.mostNames = mostNames;
    }

    void add(String name, long amount) {
        String cut = name.substring(0, Math.min(LONGEST_NAME, name.length()));
        sums.merge(sums.size() < mostNames || sums.containsKey(cut) ? cut : OTHERS, amount, Long::sum);
    }

    void addAll(Map<String, Long> more) {
        more.forEach(this::add);
    }

    Map<String, Long> largestFirst() {
        Map<String, Long> sorted = new LinkedHashMap<>();
        sums.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .forEachOrdered(sum -> sorted.put(sum.getKey(), sum.getValue()));
        return sorted;
    }
}
