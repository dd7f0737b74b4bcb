package chunklab.harness;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.statistics.Statistics;

/** What the running check has tried, for the page and the search. A JVM runs one check at a time. */
public final class Tried {
    public static final String CASE = "case";
    public static final String CRASH_STATE = "crash state";

    private static Tried current = new Tried();

    /** By unit. */
    final Map<String, Long> counts = new LinkedHashMap<>();

    /** How many cases reached each situation. */
    final Map<String, Long> reached = new LinkedHashMap<>();

    boolean seeded;
    boolean everyCase;
    String shrunkInput = "";

    /** What follows the first failure is shrinking, and is not counted. */
    boolean failed;

    private final Set<Enum<?>> inThisTry = new HashSet<>();

    private Tried() {}

    /** For what a check tries in a loop of its own. The unit is singular. */
    public static void count(long number, String unit) {
        if (!current.failed) {
            current.counts.merge(unit, number, Long::sum);
        }
    }

    /** Notes a situation that the property says it {@link Reaches}, if it has come about. */
    public static void reach(Enum<?> situation, boolean now) {
        if (now) {
            current.inThisTry.add(situation);
        }
    }

    /** Hands the try to jqwik's coverage checks. */
    void endTry(List<? extends Enum<?>> wanted) {
        // One scheduler or one pyramid cannot be expected to reach what all of them do.
        boolean narrowed =
                System.getProperty("chunklab.scheduler") != null || System.getProperty("chunklab.game") != null;
        for (Enum<?> situation : wanted) {
            String label = Sentences.wordsOf(situation);
            boolean hit = inThisTry.contains(situation);
            reached.merge(label, hit && !failed ? 1L : 0L, Long::sum);
            Statistics.label(label).collect(hit);
            Statistics.label(label).coverage(coverage -> coverage.check(true).count(count -> count > 0 || narrowed));
        }
        inThisTry.clear();
    }

    static Tried current() {
        return current;
    }

    /** Ends the record of one check, and starts the next. */
    static Tried take() {
        Tried ended = current;
        current = new Tried();
        return ended;
    }
}
