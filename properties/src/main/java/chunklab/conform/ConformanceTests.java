package chunklab.conform;

import chunklab.reports.records.CheckResult;
import chunklab.reports.records.CheckVerdict;
import chunklab.reports.text.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/**
 * The kit as JUnit tests, one for each check.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; conforms() throws IOException {
 *     return ConformanceTests.of(MyStore.class, "write/sidecar-edge");
 * }
 * </pre>
 *
 * <p>A gap, a known failure and a check that could not be run are skipped, each with its reason. The system properties
 * {@code chunklab.only}, {@code chunklab.seed} and {@code chunklab.tries} do what the command's options do. Only the
 * checks of crashes start a process: a JVM with this one's class path, under strace.
 */
public final class ConformanceTests {
    private ConformanceTests() {}

    /** @param knownFailures ids or globs */
    public static Stream<DynamicTest> of(Class<? extends RegionStore<?>> store, String... knownFailures)
            throws IOException {
        String only = System.getProperty("chunklab.only");
        KitOptions options = new KitOptions(
                only == null ? List.of() : List.of(only.split(",", -1)),
                new KnownFailures(List.of(knownFailures)),
                Long.getLong("chunklab.seed", KitOptions.SEED),
                Integer.getInteger("chunklab.tries", KitOptions.TRIES),
                Duration.ofSeconds(KitOptions.TIMEOUT_SECONDS),
                null);
        Conformance kit = Conformance.inThisJvm(
                () -> StoreDriver.create(store), commandFor(store), options, ConformanceTests::asProperties);
        return KitCheck.matching(options.only()).stream()
                .map(check -> DynamicTest.dynamicTest(check.id(), () -> report(kit.run(check), options)))
                .onClose(kit::close);
    }

    static List<String> commandFor(Class<?> store) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                StoreDriver.class.getName(),
                store.getName());
    }

    /** The options come in pairs, up to the command. */
    private static String asProperties(List<String> words) {
        return Shell.line(Stream.iterate(0, at -> !words.get(at).equals("--"), at -> at + 2)
                .map(at -> "-Dchunklab." + words.get(at).substring(2) + "=" + words.get(at + 1))
                .toList());
    }

    private static void report(CheckResult result, KitOptions options) {
        String told = result.id() + ": " + String.join(System.lineSeparator(), result.told());
        if (result.verdict() == CheckVerdict.FAIL && !result.known()) {
            Assertions.fail(told);
        } else if (options.known().outdatedBy(List.of(result)).contains(result.id())) {
            System.err.println(result.id() + " is listed as a known failure, but no longer fails.");
        }
        Assumptions.assumeTrue(result.verdict() == CheckVerdict.PASS, () -> result.label() + ": " + told);
    }
}
