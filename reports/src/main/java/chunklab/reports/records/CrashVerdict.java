package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the crash explorer found for one write mode.
 *
 * @param states distinct pairs of a disk and the promises made about it, each one judged
 */
public record CrashVerdict(
        String writes,
        long states,
        long violations,
        List<Pass> passes,
        List<Cell> matrix,
        List<Counterexample> counterexamples) {

    /** The transition of a chunk of the usual size that is saved again. */
    public static final String ORDINARY_SAVE = "in-file to in-file";

    static final String ASSUMPTIONS =
            "that a 512-byte block is written whole, that a rename is atomic, and that the drive honours a flush";

    public static final String LIMITS =
            "The verdicts are about chunklab's implementation of the described write order; they are not a test of the"
                    + " game's binary. They assume " + ASSUMPTIONS + ". Windows cannot sync a directory, so nothing is"
                    + " claimed there about file names.";

    /** {@code states} leaves out those that an earlier pass judged. */
    public record Pass(String covers, boolean exhaustive, long states) {}

    /** The mildest event that was seen to bring a violation about. */
    public enum Trigger {
        KILL("a kill"),
        POWER_CUT("a power cut"),
        DISK_FAULT("a disk fault and a crash");

        public final String words;

        Trigger(String words) {
            this.words = words;
        }
    }

    /** {@code trigger} is null for the two sound outcomes, old and new. */
    public record Cell(
            String transition,
            String outcome,
            long chunks,
            @Nullable Trigger trigger) {}

    /** The arguments of chunklab that tell this loss again. */
    public List<String> replay(Counterexample example) {
        return List.of("crash", "--writes", writes, "--replay", example.scenario());
    }

    /** {@code scenario} is the text that {@code crash --replay} takes. */
    public record Counterexample(
            String transition, String outcome, Trigger trigger, String scenario, List<Frame> frames) {}

    /**
     * One step: what reads see then, and what a power cut is sure to leave.
     *
     * @param risk what a crash could now do, and why
     */
    public record Frame(String caption, String risk, Drawing visible, Drawing durable) {}

    /** Labels for the header's entries, for each sector from the third, and for the other files. */
    public record Drawing(List<String> entries, List<String> sectors, List<String> files) {}

    /** How often the explorer met this example's kind of loss. */
    public long timesMet(Counterexample example) {
        return matrix.stream()
                .filter(cell -> cell.transition.equals(example.transition) && cell.outcome.equals(example.outcome))
                .mapToLong(Cell::chunks)
                .sum();
    }

    /** In a few words, to stand beside a speed. */
    public String summary() {
        if (violations == 0) {
            return "no violation in " + Numbers.count(states) + " crash states";
        }
        List<String> parts = new ArrayList<>();
        Set<String> named = new HashSet<>();
        for (Trigger trigger : Trigger.values()) {
            List<Cell> cells = matrix.stream()
                    .filter(cell -> cell.trigger() == trigger && (trigger != Trigger.DISK_FAULT || parts.isEmpty()))
                    .toList();
            List<Cell> inFile = cells.stream()
                    .filter(cell -> cell.transition().equals(ORDINARY_SAVE))
                    .toList();
            String scope = inFile.isEmpty() ? " a chunk over 1 MB" : " any chunk";
            if (!cells.isEmpty() && named.add(scope)) {
                String outcomes = (inFile.isEmpty() ? cells : inFile)
                        .stream()
                                .map(cell -> cell.outcome().replace("another", "replaced by another"))
                                .distinct()
                                .collect(Collectors.joining(", "));
                parts.add("after " + trigger.words + scope + " can be " + outcomes.replaceFirst("(.*), ", "$1 or "));
            }
        }
        return String.join("; ", parts);
    }
}
