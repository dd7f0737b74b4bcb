package chunklab.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A verdict for each {@link Guarantee}, in their order. {@link #toString} is the table that people read. */
public record SchedulerReport(String scheduler, String game, List<Ruling> rulings) {
    public enum Standing {
        HELD,
        BROKEN,
        /** Nothing broke it, but it had no trials, or some ended before it could be judged. */
        UNKNOWN
    }

    /**
     * @param trials how many it was judged on
     * @param counterexample null unless it is broken
     */
    public record Ruling(
            Guarantee guarantee,
            Standing standing,
            int trials,
            @Nullable Counterexample counterexample) {}

    /**
     * @param trial for {@link PipelineInvariants#replay}
     * @param error says what was found, and where
     */
    public record Counterexample(String trial, AssertionError error) {}

    public Ruling ruling(Guarantee guarantee) {
        return rulings.stream()
                .filter(one -> one.guarantee == guarantee)
                .findFirst()
                .orElseThrow();
    }

    /** Broken if one of that kind is, and held only if all are. */
    public Standing standing(Guarantee.Kind kind) {
        List<Standing> all = rulings.stream()
                .filter(one -> one.guarantee.kind() == kind)
                .map(Ruling::standing)
                .toList();
        return all.contains(Standing.BROKEN)
                ? Standing.BROKEN
                : all.contains(Standing.UNKNOWN) ? Standing.UNKNOWN : Standing.HELD;
    }

    /** Throws an AssertionError with the whole table if any guarantee is broken, of safety or of order. */
    public void orThrow() {
        firstBroken().ifPresent(broken -> {
            throw new AssertionError(toString(), broken.error);
        });
    }

    private Optional<Counterexample> firstBroken() {
        return rulings.stream()
                .flatMap(one -> Optional.ofNullable(one.counterexample).stream())
                .findFirst();
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(List.of(scheduler + " on " + game + " " + summary()));
        for (Ruling one : rulings) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-7s %-6s %-24s %s",
                    one.standing == Standing.HELD ? "held" : one.standing,
                    one.guarantee.kind().name().toLowerCase(Locale.ROOT),
                    one.guarantee,
                    one.guarantee.expected()));
            if (one.counterexample != null) {
                lines.add("          found: " + one.counterexample.error.getMessage());
                lines.add("          trial: " + one.counterexample.trial);
            }
        }
        firstBroken().ifPresent(broken -> lines.add(replayLine(broken.trial)));
        return String.join("\n", lines);
    }

    private String summary() {
        String safety = switch (standing(Guarantee.Kind.SAFETY)) {
            case HELD -> "was safe on " + ruling(Guarantee.CONFLICTS_NEVER_OVERLAP).trials + " workloads";
            case BROKEN -> "is NOT SAFE";
            case UNKNOWN -> "is not known to be safe";
        };
        return safety
                + switch (standing(Guarantee.Kind.ORDER)) {
                    case HELD -> ". It keeps the order.";
                    case BROKEN -> ". It does NOT keep the order.";
                    case UNKNOWN -> ". Its order could not be judged.";
                };
    }

    static String replayLine(String trial) {
        return "To replay it: PipelineInvariants.replay(scheduler, pyramids, \"" + trial + "\");";
    }
}
