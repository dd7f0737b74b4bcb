package chunklab.crash;

import chunklab.region.WriteMode;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.sim.DiskOperation;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs the explorer on a write mode, and sums up what it found for the reports. */
public final class Verdicts {
    public enum Budget {
        /** A second or so, and enough to show the game's losses. */
        SMALL,
        MEDIUM,
        FULL
    }

    private Verdicts() {}

    public static CrashVerdict of(WriteMode mode, Budget budget, long seed) {
        Subject subject = Subject.of(mode);
        Explorer explorer = new Explorer(subject);
        switch (budget) {
            case SMALL -> explorer.exhaust(new Explorer.Bounds(2, false, false)).sample(seed, 200);
            case MEDIUM ->
                explorer.exhaust(new Explorer.Bounds(2, true, mode != WriteMode.UNSYNCED))
                        .sample(seed, 2_000);
            case FULL -> {
                // The game's modes fail without any disk fault, and with one their states run into many millions.
                if (mode == WriteMode.BATCHED) {
                    explorer.exhaust(new Explorer.Bounds(3, true, true))
                            .exhaust(new Explorer.Bounds(1, false, true, true));
                } else {
                    explorer.exhaust(new Explorer.Bounds(3, true, false)).exhaust(new Explorer.Bounds(2, true, true));
                }
                explorer.sample(seed, 5_000);
            }
        }
        Map<Findings.Cell, Scenario> shrunk = explorer.counterexamples();
        List<CrashVerdict.Cell> matrix = explorer.findings().cells().entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing(Findings.Cell::transition).thenComparing(Findings.Cell::outcome)))
                .map(cell -> {
                    Scenario example = shrunk.get(cell.getKey());
                    return new CrashVerdict.Cell(
                            cell.getKey().transition(),
                            cell.getKey().outcome().toString(),
                            cell.getValue().count(),
                            example == null ? null : trigger(example));
                })
                .toList();
        List<CrashVerdict.Counterexample> counterexamples = shrunk.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Findings.SIMPLEST_FIRST))
                .map(example -> new CrashVerdict.Counterexample(
                        example.getKey().transition(),
                        example.getKey().outcome().toString(),
                        trigger(example.getValue()),
                        example.getValue().toString(),
                        Storyboard.of(subject, example.getValue())))
                .toList();
        return new CrashVerdict(
                mode.name().toLowerCase(Locale.ROOT),
                explorer.findings().states(),
                explorer.findings().violations(),
                explorer.passes().stream()
                        .map(pass -> new CrashVerdict.Pass(pass.covers(), pass.exhaustive(), pass.newStates()))
                        .toList(),
                matrix,
                counterexamples);
    }

    private static Trigger trigger(Scenario scenario) {
        if (scenario.lives().stream().anyMatch(life -> life.script().fault() != DiskOperation.Fault.NONE)) {
            return Trigger.DISK_FAULT;
        }
        return scenario.lives().stream().allMatch(life -> life.crash() == Scenario.Crash.KILL)
                ? Trigger.KILL
                : Trigger.POWER_CUT;
    }
}
