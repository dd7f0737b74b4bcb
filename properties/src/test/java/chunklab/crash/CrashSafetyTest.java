package chunklab.crash;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.harness.InvariantsListener;
import chunklab.harness.SeedHook;
import chunklab.region.EarlyFreeStore;
import chunklab.region.WriteMode;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.CrashVerdict.Trigger;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrashSafetyTest {
    private static final Map<WriteMode, CrashVerdict> VERDICTS = new EnumMap<>(WriteMode.class);

    private static CrashVerdict verdict(WriteMode mode) {
        return VERDICTS.computeIfAbsent(mode, unused -> {
            CrashVerdict verdict = Verdicts.of(mode, Verdicts.Budget.MEDIUM, SeedHook.SEED);
            InvariantsListener.CRASHES.add(verdict);
            return verdict;
        });
    }

    /** What crashes alone can do, without a disk fault. */
    private static Set<String> losses(WriteMode mode, Trigger... triggers) {
        return verdict(mode).matrix().stream()
                .filter(cell -> Arrays.asList(triggers).contains(cell.trigger()))
                .map(cell -> cell.transition() + ": " + cell.outcome())
                .collect(Collectors.toSet());
    }

    @Test
    void batchedWritesKeepTheirPromiseInEveryStateExplored() {
        CrashVerdict verdict = verdict(WriteMode.BATCHED);
        assertThat(verdict.counterexamples())
                .extracting(CrashVerdict.Counterexample::scenario)
                .isEmpty();
        assertThat(verdict.states()).isGreaterThan(25_000);
    }

    @Test
    void theGamesSyncOrderLosesChunksInSidecarsToAMereKill() {
        assertThat(losses(WriteMode.SYNC, Trigger.KILL))
                .contains(
                        "in-file to sidecar: lost",
                        "in-file to sidecar: rolled back",
                        "absent to sidecar: resurrected",
                        "absent to sidecar: undecodable",
                        "sidecar to sidecar: undecodable");
        assertThat(losses(WriteMode.SYNC, Trigger.KILL, Trigger.POWER_CUT))
                .noneMatch(loss -> loss.contains("to in-file") || loss.startsWith("delete"));
    }

    @Test
    void unsyncedWritesLoseAndMixUpAnyChunkInAPowerCut() {
        assertThat(losses(WriteMode.UNSYNCED, Trigger.POWER_CUT))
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
        assertThat(verdict(mode).counterexamples()).isNotEmpty().allSatisfy(example -> {
            assertThat(new Replay(Subject.of(mode), Scenario.parse(example.scenario())).verdicts())
                    .anyMatch(cell -> cell.transition().equals(example.transition())
                            && cell.outcome().toString().equals(example.outcome()));
            assertThat(example.frames().get(example.frames().size() - 1).caption())
                    .contains("Verdict: " + example.outcome());
        });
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
                .exhaust(new Explorer.Bounds(2, true, omission.needsFault()));
        assertThat(explorer.findings().violations() == 0).isEqualTo(omission == Sabotage.Omission.NOTHING);
    }

    @Test
    void aCommitThatOverlapsAnotherRegionsKeepsItsPromise() {
        Explorer explorer =
                new Explorer(Subject.of(WriteMode.BATCHED)).exhaust(new Explorer.Bounds(1, false, true, true));
        assertThat(explorer.counterexamples()).isEmpty();
    }

    @Test
    void aSyncThatLeansOnAnotherFilesIsCaughtOnlyWhereCommitsOverlap() {
        Subject leaning = Subject.of(WriteMode.BATCHED).behind(Sabotage::skippingASyncWhileAnotherRuns);
        assertThat(new Explorer(leaning)
                        .exhaust(new Explorer.Bounds(1, false, false))
                        .counterexamples())
                .isEmpty();
        assertThat(new Explorer(leaning)
                        .exhaust(new Explorer.Bounds(1, false, false, true))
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
        assertThat(explorer.findings().violations() > 0).isEqualTo(early);
    }
}
