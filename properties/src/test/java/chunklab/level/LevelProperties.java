package chunklab.level;

import static chunklab.level.Script.Verb.BREAK_SYNCS;
import static chunklab.level.Script.Verb.CUT_POWER;
import static chunklab.level.Script.Verb.CUT_POWER_LATER;
import static chunklab.level.Script.Verb.EDIT;
import static chunklab.level.Script.Verb.FAIL_ONE_SYNC;
import static chunklab.level.Script.Verb.FAIL_ONE_WRITE;
import static chunklab.level.Script.Verb.FILL_DISK;
import static chunklab.level.Script.Verb.FLUSH;
import static chunklab.level.Script.Verb.HURRIED_TICK;
import static chunklab.level.Script.Verb.MEND_DISK;
import static chunklab.level.Script.Verb.MOVE;
import static chunklab.level.Script.Verb.PUT_DATA;
import static chunklab.level.Script.Verb.RESTART;
import static chunklab.level.Script.Verb.SAVE;
import static chunklab.level.Script.Verb.SPAWN;
import static chunklab.level.Script.Verb.TICK;
import static chunklab.level.Script.Verb.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.check.Workload;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.level.Referee.Promise;
import chunklab.level.Script.Action;
import chunklab.level.Script.Verb;
import chunklab.region.WriteMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** Random players, teleports, edits, ticks, flushes, full disks, failed syncs, restarts and power cuts, against a simple model. */
class LevelProperties {
    @Provide
    Arbitrary<Script> scripts() {
        List<Verb> verbs = new ArrayList<>(List.of(Verb.values()));
        verbs.addAll(List.of(MOVE, MOVE, EDIT, EDIT, EDIT, SPAWN, TICK, TICK, TICK, TICK, TICK, MEND_DISK));
        return scriptsOf(some(40, actions(verbs, 60, 0, 1, 3, 9, 100)));
    }

    /** Players close together, edits and ticks with little time: what presses on the limits. */
    @Provide
    Arbitrary<Script> busyScripts() {
        return scriptsOf(some(40, actions(List.of(MOVE, EDIT, TICK, HURRIED_TICK), 5, 0, 1)));
    }

    /** Rounds of edits, a fault, work that meets the fault, and what follows. Chance alone seldom lines those up. */
    @Provide
    Arbitrary<Script> troubledScripts() {
        Arbitrary<List<Action>> round = Combinators.combine(
                        some(4, near(EDIT, EDIT, SPAWN, PUT_DATA)),
                        some(2, near(FILL_DISK, BREAK_SYNCS, FAIL_ONE_WRITE, FAIL_ONE_SYNC, CUT_POWER_LATER)),
                        some(4, near(TICK, TICK, WAIT, SAVE, FLUSH, FLUSH)),
                        some(3, near(MEND_DISK, MEND_DISK, FLUSH, FLUSH, RESTART, CUT_POWER)))
                .as((edits, faults, work, end) -> joined(List.of(edits, faults, work, end)));
        return scriptsOf(some(5, round).map(LevelProperties::joined));
    }

    private static List<Action> joined(List<List<Action>> parts) {
        return parts.stream().flatMap(List::stream).toList();
    }

    private static <T> Arbitrary<List<T>> some(int most, Arbitrary<T> elements) {
        return elements.list().ofMinSize(1).ofMaxSize(most).withSizeDistribution(RandomDistribution.uniform());
    }

    private static Arbitrary<Action> near(Verb... verbs) {
        return actions(List.of(verbs), 24, 8, 9);
    }

    private static Arbitrary<Action> actions(List<Verb> verbs, int largestNumber, Integer... columns) {
        Arbitrary<ChunkPos> chunks = Combinators.combine(Arbitraries.of(columns), Arbitraries.of(5, 6))
                .as(ChunkPos::new);
        return Combinators.combine(
                        Arbitraries.of(verbs), chunks, Arbitraries.integers().between(0, largestNumber))
                .as(Action::new);
    }

    private static Arbitrary<Script> scriptsOf(Arbitrary<List<Action>> actions) {
        Arbitrary<Workload> timings = Combinators.combine(
                        Arbitraries.integers().between(1, 4),
                        Arbitraries.integers().between(0, 300).list().ofMaxSize(8))
                .as((workers, delays) -> new Workload(workers, delays, List.of()));
        return Combinators.combine(
                        Arbitraries.of(Scheduler.LANE, Scheduler.AREA),
                        Arbitraries.of(WriteMode.class),
                        Arbitraries.of(SaveGuard.class),
                        Arbitraries.of(false, true),
                        timings,
                        actions)
                .as(Script::new)
                .withoutEdgeCases();
    }

    private static void check(Script script, Promise promise) throws IOException {
        assertThat(new ModelRun(script).referee.broken.get(promise)).isNull();
    }

    @Property(tries = 120)
    void noEditIsLost(@ForAll("troubledScripts") Script script) throws IOException {
        check(script, Promise.NO_LOST_EDIT);
    }

    @Property(tries = 15)
    void noEditIsLostAmongPlayersAndFarJumps(@ForAll("scripts") Script script) throws IOException {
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
