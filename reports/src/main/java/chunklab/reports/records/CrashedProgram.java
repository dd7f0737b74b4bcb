package chunklab.reports.records;

import static java.util.Objects.requireNonNull;

import chunklab.reports.records.CrashVerdict.Frame;
import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What crashes could have done to one recorded run of another program.
 *
 * @param regions the region files that it changed
 * @param chunks the chunks that it touched in them
 * @param kill a state is one region after one call that changed it
 * @param powerCut a state is one distinct way in which one chunk can be left; null if only kills were tried
 * @param notDurableAtExit chunks whose last change, if only of their compression, was not yet synced when the program had ended
 * @param losses the shortest story found for each kind of loss
 */
public record CrashedProgram(
        List<String> command,
        int exitCode,
        boolean interrupted,
        long seed,
        int regions,
        long chunks,
        Crashes kill,
        @Nullable Crashes powerCut,
        long notDurableAtExit,
        List<Loss> losses,
        List<String> notes) {

    public static final String PROMISE = "Each chunk must read as it did at the start, or as a version that the program"
            + " wrote whole. It may be absent only if it was at the start, or if the program deleted it.";

    public static final String LIMITS =
            "The verdict is about this one run, replayed on a simulated disk. It assumes that"
                    + " a kill comes between calls, " + CrashVerdict.ASSUMPTIONS + ".";

    public record Crashes(long states, long violations, boolean exhaustive) {}

    /**
     * @param timesMet how often the search came upon this kind of loss, which ranks the kinds
     * @param sectors the numbers of those that the frames draw
     */
    public record Loss(
            Trigger trigger,
            String outcome,
            String file,
            int x,
            int z,
            String cause,
            String why,
            String remedy,
            long timesMet,
            List<Integer> sectors,
            List<Frame> frames) {
        public Loss met(long times) {
            return new Loss(trigger, outcome, file, x, z, cause, why, remedy, times, sectors, frames);
        }

        public String title() {
            return "After " + trigger.words + ", chunk (" + x + ", " + z + ") of " + file + ": " + outcome + " ("
                    + cause + ")";
        }

        public List<String> lessons() {
            return List.of("Why: " + why, "What would save it: " + remedy);
        }
    }

    /** Those that were tried. */
    public List<Trigger> triggers() {
        return powerCut == null ? List.of(Trigger.KILL) : List.of(Trigger.KILL, Trigger.POWER_CUT);
    }

    public Crashes after(Trigger trigger) {
        return trigger == Trigger.KILL ? kill : requireNonNull(powerCut);
    }

    public boolean violated() {
        return triggers().stream().anyMatch(trigger -> after(trigger).violations > 0);
    }

    public String answer() {
        if (powerCut == null) {
            return (violated() ? "A kill could" : "No kill at any moment of this run would")
                    + " have harmed a chunk. Power cuts were not tried.";
        } else if (!violated()) {
            return kill.exhaustive && powerCut.exhaustive
                    ? "No kill and no power cut at any moment of this run would have harmed a chunk."
                    : "No kill, and none of the sampled power cuts, would have harmed a chunk.";
        }
        return kill.violations > 0
                ? "A kill could have harmed a chunk, and so could a power cut."
                : "No kill would have harmed a chunk, but a power cut could have.";
    }

    /** Empty if the command ended well. */
    public List<String> warnings() {
        return exitCode == 0 && !interrupted
                ? List.of()
                : List.of(ending(exitCode, interrupted) + ". What it did until then is judged.");
    }

    public static String ending(int exitCode, boolean interrupted) {
        return interrupted
                ? "The command was interrupted and stopped"
                : "The command failed with exit code " + exitCode;
    }

    public String scope() {
        return "The command touched " + Numbers.count(chunks, "chunk") + " in " + Numbers.count(regions, "region file")
                + ". The replay of its calls gives the very bytes that it left.";
    }

    public String coverage(Crashes crashes) {
        return crashes.exhaustive ? "exhaustive" : "sampled from seed " + seed + " where there were too many to try";
    }

    public String durability() {
        return notDurableAtExit == 0
                ? "No change to a chunk was still waiting for a sync when the command ended."
                : Numbers.count(notDurableAtExit, "chunk") + " had changes that were not yet durable when the command"
                        + " ended. That alone is no violation.";
    }

    public String outcomesAfter(Trigger trigger) {
        return losses.stream()
                .filter(loss -> loss.trigger.compareTo(trigger) <= 0)
                .map(Loss::outcome)
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
