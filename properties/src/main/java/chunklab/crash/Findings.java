package chunklab.crash;

import chunklab.region.WriteMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The distinct states that have been judged, and what was found in them. Thread-safe. */
public final class Findings {
    /** A cell of the matrix. */
    public record Cell(String transition, Outcome outcome) {}

    /** How many chunks fell into a cell and, for a violation, the simplest run that gets there. */
    public static final class Tally {
        private final LongAdder count = new LongAdder();
        private volatile @Nullable Scenario simplest;

        public long count() {
            return count.sum();
        }

        public Optional<Scenario> simplest() {
            return Optional.ofNullable(simplest);
        }

        private synchronized void offer(Scenario scenario) {
            if (simplest == null || SIMPLEST_FIRST.compare(scenario, simplest) < 0) {
                simplest = scenario;
            }
        }
    }

    static final Comparator<Scenario> SIMPLEST_FIRST = Comparator.comparingInt(Scenario::complexity);

    private final Oracle oracle;
    private final FingerprintSet judged = new FingerprintSet();
    private final FingerprintSet violating = new FingerprintSet();
    private final Map<Cell, Tally> cells = new ConcurrentHashMap<>();
    private volatile boolean anyViolation;

    Findings(WriteMode mode) {
        this.oracle = new Oracle(mode);
    }

    /** A state is a disk together with what had been promised when it crashed. */
    public long states() {
        return judged.size();
    }

    public long violations() {
        return violating.size();
    }

    boolean anyViolation() {
        return anyViolation;
    }

    public Map<Cell, Tally> cells() {
        return Collections.unmodifiableMap(cells);
    }

    /** Says whether the state is sound. One that was met before is not judged or counted again. */
    boolean judge(World world, Supplier<Scenario> how) {
        long fingerprint = world.fingerprint();
        if (judged.contains(fingerprint) && !violating.contains(fingerprint)) {
            return true;
        }
        List<Outcome> outcomes = oracle.judge(world.disk(), world.promises());
        boolean sound = !outcomes.get(0).isViolation() && !outcomes.get(1).isViolation();
        if (!sound) {
            // Before it counts as judged, so that no other thread takes it for sound.
            violating.add(fingerprint);
            anyViolation = true;
        }
        boolean first = judged.add(fingerprint);
        for (int chunk = 0; chunk < outcomes.size(); chunk++) {
            Outcome outcome = outcomes.get(chunk);
            Tally tally = cells.computeIfAbsent(
                    new Cell(world.promises().get(chunk).transition(), outcome), cell -> new Tally());
            tally.count.add(first ? 1 : 0);
            if (outcome.isViolation()) {
                tally.offer(how.get());
            }
        }
        return sound;
    }
}
