package chunklab.crash.program;

import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.reports.records.CrashedProgram;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the searches have found in all regions so far. */
final class LossBook {
    static final class Count {
        long states;
        long violations;

        /** Searches of one chunk at one moment that had too many states to try them all. */
        long sampled;

        CrashedProgram.Crashes toResult() {
            return new CrashedProgram.Crashes(states, violations, sampled == 0);
        }
    }

    final Count kills = new Count();
    final Count powerCuts = new Count();

    /** The searches that have run out of their ordinary share of tries. */
    long closerLooks;

    private final Map<Witness.Kind, Integer> shortest = new HashMap<>();
    private final Map<Witness.Kind, Long> timesMet = new HashMap<>();
    private final Map<Witness.Kind, Witness> untold = new HashMap<>();
    private final Map<Witness.Kind, CrashedProgram.Loss> losses = new TreeMap<>(Witness.Kind.MILDEST_TRIGGER_FIRST);

    void offer(Witness witness) {
        if (witness.landed().isEmpty() && witness.missed().isEmpty()) {
            return;
        }
        timesMet.merge(witness.kind(), 1L, Long::sum);
        Witness rival = untold.get(witness.kind());
        if (rival == null
                ? witness.length() < shortest.getOrDefault(witness.kind(), Integer.MAX_VALUE)
                : Comparator.comparingInt(Witness::length)
                                .thenComparingInt(Witness::moment)
                                .compare(witness, rival)
                        < 0) {
            untold.put(witness.kind(), witness);
        }
    }

    /** Puts this region's best witnesses into words, so that its disks need not be kept. */
    void tell(Region region, Ledger ledger) throws IOException {
        Stories.of(region, ledger, untold.values()).forEach((witness, loss) -> {
            shortest.put(witness.kind(), witness.length());
            losses.put(witness.kind(), loss);
        });
        untold.clear();
    }

    /** A story that does not show its cause is told only for want of any other. */
    List<CrashedProgram.Loss> lossesUpTo(Trigger worst) {
        losses.replaceAll((kind, loss) -> loss.met(timesMet.getOrDefault(kind, 0L)));
        List<CrashedProgram.Loss> clear = losses.entrySet().stream()
                .filter(loss -> loss.getKey().trigger().compareTo(worst) <= 0)
                .filter(loss -> shortest.getOrDefault(loss.getKey(), 0) < Witness.OBSCURE)
                .map(Map.Entry::getValue)
                .toList();
        return clear.isEmpty()
                ? losses.values().stream()
                        .filter(loss -> loss.trigger().compareTo(worst) <= 0)
                        .toList()
                : clear;
    }
}
