package chunklab.crash.program;

import chunklab.crash.Outcome;
import chunklab.crash.recording.Change;
import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.sim.PowerCut;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One crash that loses one chunk.
 *
 * @param moment the number of the last call before the crash
 * @param landed the calls that the loss turns on and whose effects survive, in order
 * @param missed those whose effects do not. A torn write is in both lists.
 * @param cut null for a kill
 * @param mendedBy after a kill, the call that would have made the chunk whole again, if there is one
 */
record Witness(
        Kind kind,
        int slot,
        int moment,
        List<Change> landed,
        List<Change> missed,
        @Nullable PowerCut cut,
        @Nullable Change mendedBy) {

    /** Added to the length of a story that does not show its cause. */
    static final int OBSCURE = 1 << 20;

    record Kind(Trigger trigger, Outcome outcome, LossCause cause) {
        static final Comparator<Kind> MILDEST_TRIGGER_FIRST =
                Comparator.comparing(Kind::trigger).thenComparing(Kind::outcome).thenComparing(Kind::cause);
    }

    List<Change> calls() {
        return Stream.concat(landed.stream(), missed.stream())
                .distinct()
                .sorted(Change.IN_ORDER)
                .toList();
    }

    /** Whether the crash comes straight after the call that lets it do harm. If not, a sync has hidden that call. */
    boolean showsItsCause() {
        return !landed.isEmpty() && landed.get(landed.size() - 1).origin().number() == moment;
    }

    int length() {
        return landed.size() + missed.size() + (showsItsCause() ? 0 : OBSCURE);
    }
}
