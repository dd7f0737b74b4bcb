package chunklab.conform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import chunklab.reports.records.CheckResult;
import chunklab.reports.records.CheckVerdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drivers in sh that break the protocol. Each first starts a child that outlives it, in a session of its own. */
@EnabledOnOs(OS.LINUX)
class UnrulyDriversTest {
    @TempDir
    Path folder;

    private List<String> driver(String script) {
        String start = "echo $$ >> \"$0\"; (setsid sleep 600 & echo $! >> \"$0\"); ";
        return List.of("sh", "-c", start + script, folder.resolve("pids").toString());
    }

    /** Refuses every read, until one of chunk (1, 0). */
    private List<String> atTheSecondRead(String misdeed) {
        return driver("while read -r request x rest; do case $request$x in read1) " + misdeed
                + ";; read*) echo error no;; *) echo ok;; esac; done");
    }

    private void assertNothingIsLeft() throws IOException {
        for (String pid : Files.readAllLines(folder.resolve("pids"))) {
            Path status = Path.of("/proc", pid, "cmdline");
            // A process that has ended but has not been reaped has no command line.
            assertThat(Files.exists(status) ? Files.readAllBytes(status) : new byte[0])
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exit 3              | DEATH
            kill -9 $$          | DEATH
            echo loading chunk  | NONSENSE
            echo ok             | NONSENSE
            echo ok not-base64! | NONSENSE
            yes                 | NONSENSE
            cat /dev/zero       | NONSENSE
            """)
    void aDriverThatDiesOrBabblesFailsOneCheckAndIsStartedAgain(String misdeed, Symptom symptom) throws IOException {
        assertThat(Kits.in(folder)
                        .run(atTheSecondRead(misdeed), "read/zlib", "read/empty-file")
                        .checks())
                .extracting(CheckResult::symptom)
                .containsExactly(symptom.word(), Symptom.REFUSED.word());
        assertNothingIsLeft();
    }

    /** A slow machine can only bring these hangs forward, which changes nothing that is asserted. */
    @Test
    void aDriverThatHangsEveryTimeIsGivenUpOn() throws IOException {
        List<CheckResult> results;
        try (Conformance kit = Conformance.inThisJvm(Sleeper::new, List.of(), options(), String::valueOf)) {
            results = kit.run((phase, done, total) -> {}).checks();
        }
        assertThat(results.subList(0, 3)).allMatch(result -> Symptom.HANG.word().equals(result.symptom()));
        assertThat(results.subList(3, results.size()))
                .isNotEmpty()
                .allMatch(result -> result.verdict() == CheckVerdict.NOT_RUN);
    }

    private KitOptions options() {
        return new KitOptions(List.of("damage"), KnownFailures.NONE, 1, 1, Duration.ofSeconds(1), folder);
    }

    private static final class Sleeper implements RegionStore.OfBytes {
        @Override
        public Set<Claim> claims() {
            return Set.of();
        }

        @Override
        public void open(Path folder) throws InterruptedException {
            Thread.sleep(Long.MAX_VALUE);
        }

        @Override
        public Optional<byte[]> read(int x, int z) {
            return Optional.empty();
        }

        @Override
        public void close() {}
    }

    @Test
    void aRequestThatIsNeverReadBlocksNothing() throws IOException, DriverLost {
        try (Driver driver = new ProcessDriver(driver("echo ok; sleep 600"), command -> command)) {
            assertThat(driver.ask("hello", Duration.ofMinutes(2))).isEqualTo("ok");
            assertThatExceptionOfType(DriverLost.class)
                    .isThrownBy(() -> driver.ask("x".repeat(1 << 20), Duration.ofMillis(50)))
                    .matches(lost -> lost.symptom == Symptom.HANG);
        }
        assertNothingIsLeft();
    }

    @ParameterizedTest
    @ValueSource(strings = {"exit 1", "cat", "echo ok write durible; cat", "echo error no; cat"})
    void aDriverThatCannotSayHelloIsNotJudged(String script) throws IOException {
        assertThatIOException().isThrownBy(() -> Kits.in(folder).run(driver(script)));
        assertNothingIsLeft();
    }
}
