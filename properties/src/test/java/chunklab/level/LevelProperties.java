package chunklab.level;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.check.Workload;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.level.ModelRun.Action;
import chunklab.level.ModelRun.Promise;
import chunklab.level.ModelRun.Script;
import chunklab.level.ModelRun.Verb;
import chunklab.region.WriteMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Random players, teleports, edits, ticks, flushes, full disks, restarts and power cuts, against a simple model. */
class LevelProperties {
    @Provide
    Arbitrary<Script> scripts() {
        List<Verb> verbs = new ArrayList<>(List.of(Verb.values()));
        Stream.of(Verb.MOVE, Verb.EDIT, Verb.EDIT, Verb.EDIT, Verb.SPAWN, Verb.TICK, Verb.TICK, Verb.TICK, Verb.TICK)
                .forEach(verbs::add);
        return scriptsOf(verbs, Arbitraries.of(0, 1, 3, 9, 100), 60);
    }

    /** Players close together, edits and ticks with little time: what presses on the limits. */
    @Provide
    Arbitrary<Script> busyScripts() {
        return scriptsOf(List.of(Verb.MOVE, Verb.EDIT, Verb.TICK, Verb.HURRIED_TICK), Arbitraries.of(0, 1), 5);
    }

    private static Arbitrary<Script> scriptsOf(List<Verb> verbs, Arbitrary<Integer> columns, int largestNumber) {
        Arbitrary<ChunkPos> chunks =
                Combinators.combine(columns, Arbitraries.of(5, 6)).as(ChunkPos::new);
        Arbitrary<Action> actions = Combinators.combine(
                        Arbitraries.of(verbs), chunks, Arbitraries.integers().between(0, largestNumber))
                .as(Action::new);
        Arbitrary<Workload> timings = Combinators.combine(
                        Arbitraries.integers().between(1, 4),
                        Arbitraries.integers().between(0, 300).list().ofMaxSize(8))
                .as((workers, delays) -> new Workload(workers, delays, List.of()));
        return Combinators.combine(
                        Arbitraries.of(Scheduler.LANE, Scheduler.AREA),
                        Arbitraries.of(WriteMode.class),
                        Arbitraries.of(SaveGuard.class),
                        timings,
                        actions.list().ofMaxSize(40).withSizeDistribution(net.jqwik.api.RandomDistribution.uniform()))
                .as(Script::new);
    }

    private static void check(Script script, Promise promise) throws IOException {
        assertThat(new ModelRun(script).broken.get(promise)).isNull();
    }

    @Property(tries = 30)
    void noEditIsLost(@ForAll("scripts") Script script) throws IOException {
        check(script, Promise.NO_LOST_EDIT);
    }

    @Property(tries = 10)
    void nothingClaimedIsSavedOrUnloaded(@ForAll("scripts") Script script) throws IOException {
        check(script, Promise.CLAIMS);
    }

    @Property(tries = 5)
    void nothingPassesItsCeiling(@ForAll("scripts") Script script) throws IOException {
        check(script, Promise.CEILING);
    }

    @Property(tries = 10)
    void finishedChunksAreNeverGeneratedAgain(@ForAll("scripts") Script script) throws IOException {
        check(script, Promise.GENERATED_ONCE);
    }

    @Property(tries = 10)
    void theSaveLimitsHold(@ForAll("scripts") Script script, @ForAll("busyScripts") Script busy) throws IOException {
        check(script, Promise.SAVE_LIMITS);
        check(busy, Promise.SAVE_LIMITS);
    }

    @Property(tries = 5)
    void theServerThreadNeverTouchesTheDiskAndNoTickWaits(@ForAll("scripts") Script script) throws IOException {
        check(script, Promise.NO_WAITING);
    }

    @Property(tries = 15)
    void whenAllTicketsAreGoneNoHolderOrClaimIsLeftAndAfterCloseNoFile(@ForAll("scripts") Script script)
            throws IOException {
        check(script, Promise.NOTHING_LEFT);
    }
}
