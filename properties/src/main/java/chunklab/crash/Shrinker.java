package chunklab.crash;

import chunklab.crash.Scenario.Crash;
import chunklab.crash.Scenario.Life;
import chunklab.crash.Scenario.Operation;
import chunklab.crash.Scenario.Script;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes lives, operations and faults out of a counterexample for as long as it still shows the same violation. */
final class Shrinker {
    private Shrinker() {}

    static Scenario shrink(Subject subject, Scenario scenario, Findings.Cell cell) {
        return simpler(scenario).stream()
                .flatMap(candidate -> withFailingCrash(subject, candidate, cell).stream())
                .findFirst()
                .map(smaller -> shrink(subject, smaller, cell))
                .orElse(scenario);
    }

    private static List<Scenario> simpler(Scenario scenario) {
        List<Scenario> candidates = new ArrayList<>();
        List<Life> lives = scenario.lives();
        for (int index = 0; index < lives.size(); index++) {
            if (lives.size() > 1) {
                candidates.add(new Scenario(scenario.start(), without(lives, index)));
            }
            Script script = lives.get(index).script();
            List<Operation> operations = script.operations();
            for (int gone = 0; operations.size() > 1 && gone < operations.size(); gone++) {
                candidates.add(with(scenario, index, script.with(without(operations, gone))));
            }
            if (script.fault() != Fault.NONE) {
                candidates.add(with(scenario, index, script.with(Fault.NONE, 0)));
            }
        }
        return candidates;
    }

    /** A change moves the moments, so the last crash is looked for afresh. Kills come first, being the milder. */
    private static Optional<Scenario> withFailingCrash(Subject subject, Scenario candidate, Findings.Cell cell) {
        int last = candidate.lives().size() - 1;
        Scenario before = new Scenario(candidate.start(), candidate.lives().subList(0, last));
        Script script = candidate.lives().get(last).script();
        Run run = new Run(subject, new Replay(subject, before).end(), script);
        for (Crash crash : List.of(Crash.KILL, Crash.POWER_CUT)) {
            for (int number = 0; number < run.moments.size(); number++) {
                Run.Moment moment = run.moment(number);
                List<DiskState> disks = crash == Crash.POWER_CUT
                        ? moment.world().disk().afterPowerCuts()
                        : moment.killable() ? List.of(moment.world().disk()) : List.of();
                for (int variant = 0; variant < disks.size(); variant++) {
                    if (Replay.verdicts(moment.world().with(disks.get(variant)), subject.mode())
                            .contains(cell)) {
                        return Optional.of(before.plus(new Life(script, crash, number, variant)));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static Scenario with(Scenario scenario, int index, Script script) {
        List<Life> lives = new ArrayList<>(scenario.lives());
        Life old = lives.get(index);
        lives.set(index, new Life(script, old.crash(), old.moment(), old.variant()));
        return new Scenario(scenario.start(), lives);
    }

    private static <T> List<T> without(List<T> list, int index) {
        List<T> rest = new ArrayList<>(list);
        rest.remove(index);
        return rest;
    }
}
