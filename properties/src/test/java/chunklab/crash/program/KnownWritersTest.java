package chunklab.crash.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.crash.recording.NoVerdict;
import chunklab.crash.recording.Recording;
import chunklab.crash.recording.Recordings;
import chunklab.crash.recording.Strace;
import chunklab.harness.SeedHook;
import chunklab.harness.Tried;
import chunklab.reports.records.CrashVerdict.Frame;
import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.reports.records.CrashedProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real programs under strace, whose verdicts follow from the disk model. {@link Writer} has the steps. */
class KnownWritersTest {
    @TempDir
    Path world;

    private CrashedProgram judge(String steps) throws IOException {
        return judge(steps, Trigger.POWER_CUT);
    }

    private CrashedProgram judge(String steps, Trigger worst) throws IOException {
        Writer.createWorld(world);
        List<String> command = new ArrayList<>(Recordings.java(Writer.class, world));
        command.addAll(List.of(steps.split(" ", -1)));
        try (Recording recording = Recording.begin(world, ProgramJudge::matters)) {
            Recording.Ending ending = Recordings.run(recording, command);
            CrashedProgram verdict =
                    ProgramJudge.judge(recording, command, ending, worst, SeedHook.seed(), (phase, done, total) -> {});
            Tried.count(1, "recorded program");
            Tried.count(
                    verdict.kill().states()
                            + (worst == Trigger.KILL ? 0 : verdict.powerCut().states()),
                    Tried.CRASH_STATE);
            return verdict;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            record:0:5 sync entry:0:5 sync record:1:2 sync entry:1:2 sync       | 0
            record:0:5 sync entry:0:5 record:0:6 sync entry:0:6                 | 1
            dsync:0:5 dsync:1:2 dsync:2:3                                       | 0
            same:0:4 sync entry:0:4 sync dsync:0:2 cut:0:4                      | 0
            entry:0 sync dsync:2:2 dsync:0:4 entry:1                            | 1
            temporary syncTemporary rename syncFolder                           | 0
            temporary syncTemporary rename temporary syncTemporary rename       | 2
            sidecar syncTemporary nameSidecar syncFolder stub:0:5 sync entry:0:5 | 1
            newRegion delete                                                    | 3
            """)
    void aSafeWriterIsClearedExhaustively(String steps, int notDurableAtExit) throws IOException {
        CrashedProgram verdict = judge(steps);
        assertThat(verdict.losses()).isEmpty();
        assertThat(List.of(verdict.kill(), verdict.powerCut()))
                .allMatch(crashes -> crashes.violations() == 0 && crashes.states() > 0 && crashes.exhaustive());
        assertThat(verdict.notDurableAtExit()).isEqualTo(notDurableAtExit);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            record:0:5 entry:0:5 sync                            | POWER_CUT | lost          | ENTRY_UNSYNCED
            record:0:4 entry:0:4 sync                            | POWER_CUT | rolled back   | ENTRY_UNSYNCED
            record:0:5 entry:0:5 entry:0 sync                    | POWER_CUT | lost          | ENTRY_UNSYNCED
            record:0:5 sync entry:0:5 record:1:2 sync entry:1:2  | POWER_CUT | another chunk | FREED_UNSYNCED
            dsync:0:5 record:0:2 sync entry:0:2 cut:0:4          | POWER_CUT | lost          | FREED_UNSYNCED
            record:0:2 sync                                      | POWER_CUT | undecodable   | OVERWRITTEN
            plain:0:5 sync entry:0:5 sync plain:0:5 sync         | POWER_CUT | torn          | OVERWRITTEN
            temporary rename syncFolder                          | POWER_CUT | lost          | RENAME_UNSYNCED
            sidecar syncTemporary nameSidecar stub:0:5 sync entry:0:5 | POWER_CUT | lost     | NAME_UNSYNCED
            halves:0:2 sync                                      | KILL      | undecodable   | OVERWRITTEN
            plain:0:5 sync entry:0:5 sync plainHalves:0:5 sync   | KILL      | torn          | OVERWRITTEN
            entry:0:5 sync record:0:5 sync                       | KILL      | lost          | ENTRY_FIRST
            entry:0:4 sync record:0:4 sync                       | KILL      | rolled back   | ENTRY_FIRST
            dsync:0:5 entry:1:2 sync record:1:2 sync             | KILL      | another chunk | ENTRY_FIRST
            record:1:2 sync entry:1:2 dsync:0:5                  | KILL      | another chunk | OVERWRITTEN
            long:0:5 sync entry:0:5 sync dsync:0:6               | KILL      | undecodable   | ENTRY_WRONG
            rewrite sync                                         | KILL      | lost          | CUT
            cut fail                                             | KILL      | lost          | CUT
            temporary syncTemporary move syncFolder              | KILL      | lost          | NAME_REMOVED
            """)
    void anUnsafeWriterIsCaughtByItsMildestCrashForTheRightReason(
            String steps, Trigger mildest, String outcome, LossCause cause) throws IOException {
        CrashedProgram verdict = judge(steps);
        assertThat(verdict.kill().violations() > 0).isEqualTo(mildest == Trigger.KILL);
        assertThat(verdict.powerCut().violations()).isPositive();
        assertThat(verdict.losses())
                .anyMatch(loss -> loss.trigger() == mildest
                        && loss.outcome().equals(outcome)
                        && loss.cause().equals(cause.label));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            recompressed:0:5 entry:0:5           | 1
            recompressed:0:2                     | 1
            recompressed:0:5 sync entry:0:5 sync | 0
            """)
    void aChunkThatWasOnlyRecompressedStillWaitsForItsSync(String steps, int notDurableAtExit) throws IOException {
        assertThat(judge(steps).notDurableAtExit()).isEqualTo(notDurableAtExit);
    }

    @ParameterizedTest
    @CsvSource({"record:0:5 entry:0:5, false", "entry:0:5 record:0:5, true"})
    void withPowerCutsLeftOutOnlyAKillCanViolate(String steps, boolean violated) throws IOException {
        CrashedProgram verdict = judge(steps, Trigger.KILL);
        assertThat(verdict.violated()).isEqualTo(violated);
        assertThat(verdict.powerCut()).isNull();
        assertThat(verdict.losses()).allMatch(loss -> loss.trigger() == Trigger.KILL);
    }

    @Test
    void aStoryHasOnlyTheCallsThatTheLossTurnsOn() throws IOException {
        CrashedProgram verdict = judge("dsync:1:6 record:0:7 dsync:1:3 entry:0:7 sync fail");
        assertThat(verdict.warnings()).singleElement().asString().contains("exit code 3");
        assertThat(verdict.losses().get(0).frames())
                .extracting(Frame::caption)
                .containsExactly(
                        "Chunk (0, 0) reads as the original, from sector 2.",
                        "Call 5 (pwrite64) writes 4,096 bytes to r.0.0.mca at 28,672, in sector 7."
                                + " This does not reach the disk.",
                        "Call 10 (pwrite64) writes 4 bytes to r.0.0.mca at 0, in the header: the chunk's entry names"
                                + " sector 7. This reaches the disk.",
                        "The power fails. Chunk (0, 0) leads to sector 7, which does not decode. Verdict: undecodable.");
        assertThat(verdict.losses().get(0).frames())
                .extracting(Frame::risk)
                .satisfiesExactly(
                        start -> assertThat(start).contains("no harm"),
                        record -> assertThat(record).contains("the original, from sector 2", "is not synced"),
                        entry -> assertThat(entry).contains("at risk: nothing has synced call 5"),
                        cut -> assertThat(cut).contains("generates new land"));
    }

    @Test
    void aStoryOfAKillSaysWhenTheChunkIsBroken() throws IOException {
        assertThat(judge("entry:0:7 record:0:7 sync")
                        .losses()
                        .get(0)
                        .frames()
                        .get(1)
                        .risk())
                .contains("at risk", "a kill would leave it so");
    }

    @Test
    void aLossThatThreatensMoreChunksIsMetMoreOften() throws IOException {
        assertThat(judge("entry:0:7 record:0:7 sync entry:1:8 record:1:8 sync")
                        .losses()
                        .get(0)
                        .timesMet())
                .isGreaterThan(
                        judge("entry:0:7 record:0:7 sync").losses().get(0).timesMet());
    }

    @Test
    void whatIsTakenForADeletionIsSaid() throws IOException {
        assertThat(judge("entry:0 entry:1 sync dsync:1:5").notes())
                .satisfiesExactly(
                        note -> assertThat(note).startsWith("1 chunk went and never came back"),
                        note -> assertThat(note).startsWith("1 chunk went from the header and came back"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dsync:1:5 map:0:2         | mmap
            temporary sync            | wrote no region file
            custom:0:5 sync entry:0:5 | custom compression
            """)
    void whatCannotBeJudgedIsNot(String steps, String cause) {
        assumeTrue(Strace.isAvailable(), "needs strace");
        assertThatThrownBy(() -> judge(steps)).isInstanceOf(NoVerdict.class).hasMessageContaining(cause);
    }
}
