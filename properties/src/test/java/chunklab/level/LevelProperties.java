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

import chunklab.byo.SmallPyramids;
import chunklab.check.Workload;
import chunklab.generation.Scheduler;
import chunklab.generators.Site;
import chunklab.generators.SoundPyramids;
import chunklab.generators.Workloads;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.level.Script.Action;
import chunklab.level.Script.Verb;
import chunklab.pyramid.Pyramids;
import chunklab.region.WriteMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/**
 * Random players, teleports, edits, ticks, flushes, full disks, failed syncs, restarts and power cuts, against a simple
 * model. Every run asserts every {@link Referee.Promise}; a property is named after the one that its scripts press on.
 */
class LevelProperties {
    private static final Arbitrary<Pyramids> SMALL = Arbitraries.just(SmallPyramids.PYRAMIDS);

    @Provide
    Arbitrary<Script> scripts() {
        return scriptsOf(SMALL, anything(40));
    }

    @Provide
    Arbitrary<Script> scriptsOn26_3() {
        return scriptsOf(Arbitraries.just(Pyramids.V26_3), Arbitraries.oneOf(anything(16), troubles(2)));
    }

    @Provide
    Arbitrary<Script> scriptsOnRandomPyramids() {
        return scriptsOf(SoundPyramids.any(), Arbitraries.oneOf(anything(16), troubles(2)));
    }

    @Provide
    Arbitrary<Script> troubledScripts() {
        return scriptsOf(SMALL, troubles(5));
    }

    /** Players close together, edits and ticks with little time: what presses on the limits. */
    @Provide
    Arbitrary<Script> busyScripts() {
        return scriptsOf(SMALL, some(40, actions(List.of(MOVE, EDIT, TICK, HURRIED_TICK), 5, 0, 1)));
    }

    private static Arbitrary<List<Action>> anything(int most) {
        List<Verb> verbs = new ArrayList<>(List.of(Verb.values()));
        verbs.addAll(List.of(MOVE, MOVE, EDIT, EDIT, EDIT, SPAWN, TICK, TICK, TICK, TICK, TICK, MEND_DISK));
        return some(most, actions(verbs, 60, 0, 1, 3, 9, 100));
    }

    /** Rounds of edits, a fault, work that meets the fault, and what follows. Chance alone seldom lines those up. */
    private static Arbitrary<List<Action>> troubles(int mostRounds) {
        Arbitrary<List<Action>> round = Combinators.combine(
                        some(4, near(EDIT, EDIT, Verb.EDIT_AND_KEEP, SPAWN, PUT_DATA)),
                        some(2, near(FILL_DISK, BREAK_SYNCS, FAIL_ONE_WRITE, FAIL_ONE_SYNC, CUT_POWER_LATER)),
                        some(4, near(TICK, TICK, WAIT, SAVE, FLUSH, FLUSH)),
                        some(3, near(MEND_DISK, MEND_DISK, FLUSH, FLUSH, RESTART, CUT_POWER)))
                .as((edits, faults, work, end) -> joined(List.of(edits, faults, work, end)));
        return some(mostRounds, round).map(LevelProperties::joined);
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

    private static Arbitrary<Script> scriptsOf(Arbitrary<Pyramids> pyramids, Arbitrary<List<Action>> actions) {
        return Combinators.combine(
                        Site.on(pyramids, Script.SPREAD),
                        Arbitraries.of(WriteMode.class),
                        Arbitraries.of(SaveGuard.class),
                        Arbitraries.of(false, true),
                        Workloads.timingsOnly(4),
                        actions)
                .as(Script::new)
                .withoutEdgeCases();
    }

    private static void checkEveryPromise(Script script) throws IOException {
        assertThat(new ModelRun(script).referee.broken).as("broken promises").isEmpty();
    }

    @Property(tries = 120)
    @Reaches(Script.Situation.class)
    void noEditIsLost(@ForAll("troubledScripts") Script script) throws IOException {
        checkEveryPromise(script);
    }

    @Property(tries = 20)
    void nothingClaimedIsSavedOrUnloaded(@ForAll("scripts") Script script) throws IOException {
        checkEveryPromise(script);
    }

    @Example
    void aPowerCutJustAfterAPlayerHasLeftBreaksNoPromise() throws IOException {
        checkEveryPromise(new Script(
                new Site(Scheduler.LANE, SmallPyramids.PYRAMIDS, new ChunkPos(0, 0), false),
                WriteMode.SYNC,
                SaveGuard.BEST_EFFORT,
                false,
                new Workload(1, List.of(), List.of()),
                Stream.of(MOVE, EDIT, Verb.LEAVE, CUT_POWER)
                        .map(verb -> new Action(verb, new ChunkPos(0, 5), 0))
                        .toList()));
    }

    @Property(tries = 10)
    void theSaveLimitsHold(@ForAll("busyScripts") Script script) throws IOException {
        checkEveryPromise(script);
    }

    @Property(tries = 8)
    void aLevelKeepsEveryPromiseOnThePyramidOf26_3(@ForAll("scriptsOn26_3") Script script) throws IOException {
        checkEveryPromise(script);
    }

    @Property(tries = 8)
    void aLevelKeepsEveryPromiseOnARandomPyramid(@ForAll("scriptsOnRandomPyramids") Script script) throws IOException {
        checkEveryPromise(script);
    }
}
