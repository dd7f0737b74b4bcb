package chunklab.crash;

import chunklab.crash.Scenario.Crash;
import chunklab.crash.Scenario.Life;
import chunklab.crash.Scenario.Operation;
import chunklab.crash.Scenario.Script;
import chunklab.crash.Scenario.Then;
import chunklab.generators.Chains;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation.Fault;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.state.ActionChain;

class WriteOrderProperties {
    enum Situation {
        A_SIDECAR_UNDER_WAY,
        A_DELETE_UNDER_WAY,
        SEVERAL_WRITES_OF_A_CHUNK_UNDER_WAY,
        A_FULL_DISK,
        A_FAILED_SYNC,
        A_POWER_CUT_AFTER_A_KILL,
        AN_OVERLAP_WITH_ANOTHER_REGION
    }

    private Lives history;

    @Provide
    Arbitrary<ActionChain<Lives>> chains() {
        Arbitrary<Operation> operations = Combinators.combine(
                        Arbitraries.of(Scenario.Action.class),
                        Arbitraries.integers().between(0, 1),
                        Arbitraries.of(Then.WAIT, Then.QUEUE, Then.FLUSH))
                .as(Operation::new);
        Arbitrary<Script> scripts = Combinators.combine(
                        operations.list().ofMinSize(1).ofMaxSize(4),
                        Arbitraries.of(Fault.NONE, Fault.SHORT_WRITE, Fault.DISK_FULL, Fault.SYNC_FAILS),
                        Arbitraries.integers().between(0, 15),
                        Arbitraries.oneOf(
                                Arbitraries.just(0), Arbitraries.integers().between(-8, 8)))
                .as(Script::new);
        Arbitrary<Life> lives = Combinators.combine(
                        scripts,
                        Arbitraries.of(Crash.KILL, Crash.RANDOM_POWER_CUT),
                        Arbitraries.integers().between(0, 60).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.integers().between(0, 999_999_999))
                .as(Life::new)
                .withoutEdgeCases();
        return Chains.of(() -> history, 4, lives, Lives::live);
    }

    @Property(tries = 150)
    @Reaches(Situation.class)
    void afterAnyChainOfCrashesAndFaultsBatchedWritesLeaveEachChunkOldOrNew(
            @ForAll Scenario.Start start, @ForAll("chains") ActionChain<Lives> chain) {
        history = new Lives(Subject.of(WriteMode.BATCHED), start);
        chain.run();
        Tried.count(history.findings.states(), Tried.CRASH_STATE);
    }

    /** Each life is crashed at every moment, and the next goes on from the crash that was drawn for it. */
    static final class Lives {
        private final Subject subject;
        private final Findings findings;
        private Scenario sofar;
        private World world;
        private boolean killed;

        Lives(Subject subject, Scenario.Start start) {
            this.subject = subject;
            this.findings = new Findings(subject.mode());
            this.sofar = new Scenario(start, List.of());
            this.world = World.at(start);
        }

        void live(Life life) {
            Run run = new Run(subject, world, life.script());
            for (int moment = 0; moment < run.moments.size(); moment++) {
                for (Crash crash : List.of(Crash.KILL, Crash.RANDOM_POWER_CUT)) {
                    Scenario crashed = sofar.plus(new Life(life.script(), crash, moment, life.variant()));
                    if (!findings.judge(run.moment(moment).after(crash, life.variant()), () -> crashed)) {
                        throw new AssertionError(Storyboard.tell(subject, crashed));
                    }
                }
            }
            sofar = sofar.plus(life);
            world = run.moment(life.moment()).after(life.crash(), life.variant());
            for (Promise promise : world.promises()) {
                boolean underWay = !promise.later().isEmpty();
                Tried.reach(
                        Situation.A_SIDECAR_UNDER_WAY,
                        underWay && promise.latest().size() == Value.Size.SIDECAR);
                Tried.reach(Situation.A_DELETE_UNDER_WAY, promise.wasDeleted());
                Tried.reach(
                        Situation.SEVERAL_WRITES_OF_A_CHUNK_UNDER_WAY,
                        promise.later().size() > 1);
            }
            Tried.reach(
                    Situation.A_FULL_DISK, run.faultMoment >= 0 && life.script().fault() == Fault.DISK_FULL);
            Tried.reach(
                    Situation.A_FAILED_SYNC,
                    run.faultMoment >= 0 && life.script().fault() == Fault.SYNC_FAILS);
            Tried.reach(Situation.A_POWER_CUT_AFTER_A_KILL, killed);
            Tried.reach(Situation.AN_OVERLAP_WITH_ANOTHER_REGION, run.overlapped);
            killed = life.crash() == Crash.KILL;
        }
    }
}
