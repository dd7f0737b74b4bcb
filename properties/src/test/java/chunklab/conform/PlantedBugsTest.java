package chunklab.conform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.crash.recording.Strace;
import chunklab.harness.Jvm;
import chunklab.harness.Tried;
import chunklab.nbt.CompoundTag;
import chunklab.reports.records.CheckResult;
import chunklab.reports.records.CheckVerdict;
import chunklab.reports.records.ConformanceReport;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The kit passes right code, and catches wrong code for the right reason. */
class PlantedBugsTest {
    @TempDir
    Path kept;

    @Test
    void theLibrarysStoreSavesOnceWhatMadeACommitFailIsGone() throws IOException {
        Path obstacle = Files.createDirectories(kept.resolve("r.0.0.mca.tmp/in the way"));
        ChunklabStore store = new ChunklabStore();
        try (Closeable last = store::close) {
            store.open(kept);
            store.write(1, 2, new CompoundTag());
            assertThatThrownBy(store::flush).isInstanceOf(IOException.class);
            Files.delete(obstacle);
            store.flush();
            assertThat(store.read(1, 2)).isPresent();
        }
    }

    /** The random checks get one sequence each here, and as many as ever from the command line. */
    @Test
    void theLibraryPassesEveryCheck() throws IOException {
        ConformanceReport report;
        try (Conformance kit = Conformance.inThisJvm(
                ChunklabStore::new,
                ConformanceTests.commandFor(ChunklabStore.class),
                Kits.in(kept).options(),
                String::valueOf)) {
            report = kit.run((phase, done, total) -> {});
        }
        Tried.count(report.checks().size(), "conformance check");
        assertThat(report.checks())
                .filteredOn(check -> Strace.isAvailable() || !check.id().startsWith("crash/"))
                .hasSizeGreaterThan(130)
                .allSatisfy(check -> assertThat(check.verdict())
                        .as(check.id() + ": " + check.happened())
                        .isEqualTo(CheckVerdict.PASS));
    }

    /** It is strict about streams that end early. Its crashes have a test of their own, as they need a process. */
    @Test
    void aPlainStorePassesWithoutItsBugs() throws IOException {
        ConformanceReport report = Kits.in(kept).run(() -> new PlainStore(null, false));
        assertThat(report.with(CheckVerdict.FAIL)).isEmpty();
        assertThat(report.with(CheckVerdict.GAP))
                .extracting(CheckResult::id)
                .containsExactly("read/length-one-short", "read/no-checksum", "read/lz4-no-end");
        assertThat(report.checks())
                .allMatch(check -> check.id().startsWith("crash/") == (check.verdict() == CheckVerdict.NOT_RUN));
        assertThat(kept).isEmptyDirectory();
    }

    @Test
    void aPlainStoreKeepsItsPromisesWithoutItsBugs() throws IOException {
        assumeTrue(Strace.isAvailable(), "needs strace");
        assertThat(Kits.in(kept)
                        .run(Jvm.running(PlainStore.class), "crash/*/rewrite", "crash/*/new-file", "crash/*/sidecar")
                        .with(CheckVerdict.PASS))
                .hasSize(9);
    }

    @ParameterizedTest
    @EnumSource
    void eachPlantedBugIsCaughtAndEachHarmlessHabitIsOnlyAGap(Planted planted) throws IOException {
        boolean crashes = planted.check.startsWith("crash/");
        assumeTrue(!crashes || Strace.isAvailable(), "needs strace");
        ConformanceReport report = crashes
                ? Kits.in(kept).run(Jvm.running(PlainStore.class, planted), planted.check)
                : Kits.in(kept).run(() -> new PlainStore(planted, false), planted.check);
        CheckResult result = report.checks().get(0);
        assertThat(result.symptom()).as(result.detail()).isEqualTo(planted.symptom.word());
        assertThat(report.hasNewFailure()).isEqualTo(planted.symptom.verdict == CheckVerdict.FAIL);
        assertThat(result.files() != null).isEqualTo(report.hasNewFailure());
    }

    @Test
    void aRandomFailureIsShrunkToTheFewestRequestsAndItsLineReplaysIt() throws IOException {
        CheckResult found = randomCheck(Kits.in(kept).with(7, 12));
        assertThat(found.story())
                .extracting(step -> step.split(" ", -1)[0])
                .containsExactly("open", "write", "delete", found.story().get(3).split(" ", -1)[0]);
        List<String> replay = List.of(found.replay().split(" ", -1));
        long seed = Long.parseLong(replay.get(replay.indexOf("--seed") + 1));
        int tries = Integer.parseInt(replay.get(replay.indexOf("--tries") + 1));
        assertThat(randomCheck(Kits.in(kept).with(seed, tries))).isEqualTo(found);
        Path files = Path.of(found.files());
        assertThat(Files.readAllLines(files.resolve("requests.txt")))
                .hasSize(1 + found.story().size());
        assertThat(files.resolve("before/region")).isEmptyDirectory();
        assertThat(files.resolve("after/region")).isDirectory();
    }

    private static CheckResult randomCheck(Kits kits) throws IOException {
        return kits.run(() -> new PlainStore(Planted.DELETE_MISSES_THE_BUFFER, false), "random/one-region")
                .checks()
                .get(0);
    }

    @Test
    void aKeptFileHasEveryByteOfTheOriginal() throws IOException {
        byte[] bytes = new byte[300_000];
        bytes[140_000] = 7;
        Examination examination = new Examination(
                Dialogue.in(new GameFolder().stranger("holes", bytes)).requests(), kept.resolve("work"));
        examination.remark = new Complaint(Symptom.OTHER_CHUNK_HARMED, "");
        Path files = new FailureFiles(kept)
                .keep("check", examination, List.of(new Exchange(examination.requests.get(0), "open", "ok", true)), "");
        assertThat(files.resolve("after/region/holes")).hasBinaryContent(bytes);
    }

    @Test
    void aFailureThatNeedsAnEarlierCheckIsReplayedWithIt() throws IOException {
        ConformanceReport report = Kits.in(kept)
                .run(() -> new PlainStore(Planted.CACHE_SURVIVES_A_CLOSE, false), "read/zlib", "read/gzip");
        assertThat(report.with(CheckVerdict.FAIL))
                .singleElement()
                .satisfies(failure -> assertThat(failure.replay()).startsWith("--only read/zlib --only read/gzip "));
    }

    @Test
    void aKnownFailureIsAcceptedAndAnEntryThatNoLongerFailsIsReported() throws IOException {
        ConformanceReport report = Kits.in(kept)
                .accepting("read/lz4", "read/gzip", "read/*lz4*", "write/flush")
                .run(() -> new PlainStore(Planted.LZ4_CALLED_ABSENT, false), "read/lz4", "read/gzip");
        assertThat(report.with(CheckVerdict.FAIL)).singleElement().matches(CheckResult::known);
        assertThat(report.hasNewFailure()).isFalse();
        assertThat(report.noLongerFailing()).containsExactly("read/gzip");
    }
}
