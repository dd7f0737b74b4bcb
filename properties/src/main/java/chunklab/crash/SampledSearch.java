package chunklab.crash;

import chunklab.crash.Scenario.Action;
import chunklab.crash.Scenario.Crash;
import chunklab.crash.Scenario.Life;
import chunklab.crash.Scenario.Operation;
import chunklab.crash.Scenario.Script;
import chunklab.crash.Scenario.Then;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.Fingerprint;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs that are too long to cover whole: up to twelve operations, four crashes and four faults, cut block by block. */
final class SampledSearch {
    private static final int LIVES = 4;
    private static final int MOST_OPERATIONS_IN_A_LIFE = 3;
    private static final List<Fault> FAULTS =
            List.of(Fault.NONE, Fault.NONE, Fault.SHORT_WRITE, Fault.DISK_FULL, Fault.SYNC_FAILS, Fault.SYNC_FAILS);

    private SampledSearch() {}

    static void run(Subject subject, long seed, int runs, Findings findings) {
        IntStream.range(0, runs)
                .parallel()
                .forEach(run -> once(subject, new Random(Fingerprint.mix(seed, run)), findings));
    }

    private static void once(Subject subject, Random random, Findings findings) {
        Scenario scenario = new Scenario(pick(List.of(Scenario.Start.values()), random), List.of());
        World world = World.at(scenario.start());
        for (int lives = 0; lives < LIVES; lives++) {
            List<Operation> operations = Stream.generate(() -> new Operation(
                            pick(List.of(Action.values()), random),
                            random.nextInt(2),
                            pick(List.of(Then.values()), random)))
                    .limit(1L + random.nextInt(MOST_OPERATIONS_IN_A_LIFE))
                    .toList();
            Script script = new Script(operations, pick(FAULTS, random), random.nextInt(12), 0);
            Run run = new Run(subject, world, script);
            Crash crash = random.nextBoolean() ? Crash.KILL : Crash.RANDOM_POWER_CUT;
            Life life = new Life(script, crash, random.nextInt(run.moments.size()), random.nextInt(1_000_000_000));
            Scenario sofar = scenario.plus(life);
            world = run.moment(life.moment()).after(crash, life.variant());
            if (!findings.judge(world, () -> sofar)) {
                return;
            }
            scenario = sofar;
        }
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
