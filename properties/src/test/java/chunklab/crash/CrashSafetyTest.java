package chunklab.crash;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.harness.InvariantsListener;
import chunklab.harness.SeedHook;
import chunklab.harness.Seeded;
import chunklab.harness.Tried;
import chunklab.region.EarlyFreeStore;
import chunklab.region.WriteMode;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.CrashVerdict.Trigger;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrashSafetyTest {
    private static final Map<WriteMode, CrashVerdict> VERDICTS = new EnumMap<>(WriteMode.class);

    private static CrashVerdict verdict(WriteMode mode) {
        long seed = SeedHook.seed();
        return VERDICTS.computeIfAbsent(mode, unused -> {
            CrashVerdict verdict = Verdicts.of(mode, Verdicts.Budget.MEDIUM, seed);
            InvariantsListener.CRASHES.add(verdict);
            return verdict;
        });
    }

    private static CrashVerdict counted(WriteMode mode) {
        Tried.count(verdict(mode).states(), Tried.CRASH_STATE);
        return verdict(mode);
    }

    private static Explorer counted(Explorer explorer) {
        Tried.count(explorer.findings().states(), Tried.CRASH_STATE);
        return explorer;
    }

    /** Of all the losses, tells the simplest. */
    private static void failIfAny(Stream<Scenario> losses) {
        losses.min(Findings.SIMPLEST_FIRST).ifPresent(scenario -> {
            throw new AssertionError(Storyboard.tell(Subject.of(WriteMode.BATCHED), scenario)
                    + "\nFor crash --replay, that is " + scenario);
        });
    }

    /** What crashes alone can do, without a disk fault. */
    private static Set<String> losses(CrashVerdict verdict, Trigger... triggers) {
        return verdict.matrix().stream()
                .filter(cell -> Arrays.asList(triggers).contains(cell.trigger()))
                .map(cell -> cell.transition() + ": " + cell.outcome())
                .collect(Collectors.toSet());
    }

    @Test
    void batchedWritesKeepTheirPromiseInEveryStateExplored() {
        CrashVerdict verdict = counted(WriteMode.BATCHED);
        failIfAny(verdict.counterexamples().stream().map(example -> Scenario.parse(example.scenario())));
        assertThat(verdict.states()).isGreaterThan(25_000);
    }

    /** The search runs this one, since the exhaustive passes would count the same states under every seed. */
    @Test
    @Seeded
    void batchedWritesKeepTheirPromiseInLongRandomRuns() {
        int runs = Integer.getInteger("chunklab.crashRuns", 500);
        // The first draws of the seed itself went to the test above.
        Explorer explorer = new Explorer(Subject.of(WriteMode.BATCHED)).sample(~SeedHook.seed(), runs);
        failIfAny(counted(explorer).counterexamples().values().stream());
    }

    @Test
    void theGamesSyncOrderLosesChunksInSidecarsToAMereKill() {
        CrashVerdict verdict = counted(WriteMode.SYNC);
        assertThat(losses(verdict, Trigger.KILL))
                .contains(
                        "in-file to sidecar: lost",
                        "in-file to sidecar: rolled back",
                        "absent to sidecar: resurrected",
                        "absent to sidecar: undecodable",
                        "sidecar to sidecar: undecodable");
        assertThat(losses(verdict, Trigger.KILL, Trigger.POWER_CUT))
                .noneMatch(loss -> loss.contains("to in-file") || loss.startsWith("delete"));
    }

    @Test
    void unsyncedWritesLoseAndMixUpAnyChunkInAPowerCut() {
        assertThat(losses(counted(WriteMode.UNSYNCED), Trigger.POWER_CUT))
                .contains(
                        "in-file to in-file: lost",
                        "in-file to in-file: undecodable",
                        "in-file to in-file: another chunk",
                        "sidecar to in-file: lost",
                        "delete: undecodable");
    }

    @ParameterizedTest
    @EnumSource(names = {"SYNC", "UNSYNCED"})
    void everyCounterexampleReplaysFromItsText(WriteMode mode) {
        Tried.count(verdict(mode).counterexamples().size(), "counterexample");
        assertThat(verdict(mode).counterexamples()).isNotEmpty().allSatisfy(example -> {
            assertThat(new Replay(Subject.of(mode), Scenario.parse(example.scenario())).verdicts())
                    .anyMatch(cell -> cell.transition().equals(example.transition())
                            && cell.outcome().toString().equals(example.outcome()));
            assertThat(example.frames().get(example.frames().size() - 1).caption())
                    .contains("Verdict: " + example.outcome());
        });
    }

    @Test
    void aLossIsToldStepByStepFromTheStartToTheVerdict() {
        Scenario loss =
                Scenario.parse(verdict(WriteMode.SYNC).counterexamples().get(0).scenario());
        assertThat(Storyboard.tell(Subject.of(WriteMode.SYNC), loss)
                        .lines()
                        .skip(1)
                        .map(String::strip))
                .isEqualTo(verdict(WriteMode.SYNC).counterexamples().get(0).frames().stream()
                        .map(CrashVerdict.Frame::caption)
                        .toList());
    }

    @Test
    void aLongCounterexampleShrinksToItsOneGuiltyWrite() {
        Scenario lengthy = Scenario.parse(
                "POPULATED/LARGER.1.WAIT,DELETE.1.WAIT@SHORT_WRITE.1@KILL.9.0/SMALL.1.QUEUE,SIDECAR.0.WAIT@NONE.0@KILL.0.0");
        Scenario shrunk = Shrinker.shrink(
                Subject.of(WriteMode.SYNC), lengthy, new Findings.Cell("in-file to sidecar", Outcome.ROLLED_BACK));
        assertThat(shrunk.toString()).startsWith("POPULATED/SIDECAR.0.WAIT@NONE.0@KILL.");
        assertThat(shrunk.lives()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void withoutAnyOneOfItsSyncsTheBatchedProtocolLosesData(Sabotage.Omission omission) {
        Explorer explorer = new Explorer(Subject.of(WriteMode.BATCHED).behind(disk -> new Sabotage(disk, omission)))
                .exhaustUntilALoss(new Explorer.Bounds(2, true, omission.needsFault()));
        assertThat(counted(explorer).findings().violations() == 0).isEqualTo(omission == Sabotage.Omission.NOTHING);
    }

    @Test
    void aCommitThatOverlapsAnotherRegionsKeepsItsPromise() {
        Explorer explorer =
                new Explorer(Subject.of(WriteMode.BATCHED)).exhaust(new Explorer.Bounds(1, false, true, true));
        failIfAny(counted(explorer).counterexamples().values().stream());
    }

    @Test
    void aSyncThatLeansOnAnotherFilesIsCaughtOnlyWhereCommitsOverlap() {
        Subject leaning = Subject.of(WriteMode.BATCHED).behind(Sabotage::skippingASyncWhileAnotherRuns);
        assertThat(counted(new Explorer(leaning).exhaust(new Explorer.Bounds(1, false, false)))
                        .counterexamples())
                .isEmpty();
        assertThat(counted(new Explorer(leaning).exhaust(new Explorer.Bounds(1, false, false, true)))
                        .counterexamples())
                .isNotEmpty()
                .allSatisfy((cell, scenario) -> assertThat(
                                new Replay(leaning, Scenario.parse(scenario.toString())).verdicts())
                        .contains(cell));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void freeingSectorsBeforeTheCommitLosesData(boolean early) {
        Explorer explorer = new Explorer(new Subject(WriteMode.BATCHED, options -> new EarlyFreeStore(options, early)))
                .exhaust(new Explorer.Bounds(2, false, false));
        assertThat(counted(explorer).findings().violations() > 0).isEqualTo(early);
    }
}
