package chunklab.crash;

import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Searches the crash states of one subject, in passes that add to the same findings. */
public final class Explorer {
    /**
     * What one exhaustive pass covers: every workload of up to this many operations on two chunks, from each start.
     *
     * @param chains whether a crash may be followed by a new process, any number of times
     * @param fault whether one call may fail or be short
     * @param overlap whether another region is committed at the same time, with either commit at any point of its own
     */
    public record Bounds(int operations, boolean chains, boolean fault, boolean overlap) {
        public Bounds(int operations, boolean chains, boolean fault) {
            this(operations, chains, fault, false);
        }

        @Override
        public String toString() {
            return "up to " + operations + (operations == 1 ? " operation, " : " operations, ")
                    + (chains ? "any chain of crashes" : "one crash") + (fault ? ", any one disk fault" : "")
                    + (overlap ? ", any overlap with another region's commit" : "");
        }
    }

    /** {@code newStates} leaves out those that an earlier pass had judged. */
    public record Pass(String covers, boolean exhaustive, long newStates) {}

    private final Subject subject;
    private final Findings findings;
    private final List<Pass> passes = new ArrayList<>();

    public Explorer(Subject subject) {
        this.subject = subject;
        this.findings = new Findings(subject.mode());
    }

    public Explorer exhaust(Bounds bounds) {
        return pass(bounds.toString(), true, new ExhaustiveSearch(subject, bounds, findings, () -> false)::run);
    }

    /** Ends soon after the first violation, so what it has counted by then is not repeatable. */
    Explorer exhaustUntilALoss(Bounds bounds) {
        return pass(
                bounds.toString(), false, new ExhaustiveSearch(subject, bounds, findings, findings::anyViolation)::run);
    }

    public Explorer sample(long seed, int runs) {
        return pass(
                Numbers.count(runs, "run") + " of up to 12 operations, 4 crashes and 4 faults, from seed " + seed,
                false,
                () -> SampledSearch.run(subject, seed, runs, findings));
    }

    public Findings findings() {
        return findings;
    }

    public List<Pass> passes() {
        return List.copyOf(passes);
    }

    /** For each kind of violation found, the simplest run that shows it, shrunk. */
    public Map<Findings.Cell, Scenario> counterexamples() {
        Map<Findings.Cell, Scenario> shrunk =
                new TreeMap<>(Comparator.comparing(Findings.Cell::outcome).thenComparing(Findings.Cell::transition));
        findings.cells()
                .forEach((cell, tally) -> tally.simplest()
                        .ifPresent(scenario -> shrunk.put(cell, Shrinker.shrink(subject, scenario, cell))));
        return shrunk;
    }

    private Explorer pass(String covers, boolean exhaustive, Runnable search) {
        long before = findings.states();
        search.run();
        passes.add(new Pass(covers, exhaustive, findings.states() - before));
        return this;
    }
}
