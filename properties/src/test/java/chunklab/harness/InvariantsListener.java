package chunklab.harness;

import chunklab.reports.CrashVerdict;
import chunklab.reports.Invariant;
import chunklab.reports.InvariantsPage;
import chunklab.reports.Machine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Writes {@code target/reports/invariants.html} when the tests end, however they went. */
public final class InvariantsListener implements TestExecutionListener {
    /** The crash properties leave their findings here. */
    public static final List<CrashVerdict> CRASHES = new CopyOnWriteArrayList<>();

    private static final Map<String, Invariant> INVARIANTS = new LinkedHashMap<>();

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        add(test, Invariant.Status.SKIPPED, null);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (test.isTest() || result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
            add(
                    test,
                    switch (result.getStatus()) {
                        case SUCCESSFUL -> Invariant.Status.HOLDS;
                        case FAILED -> Invariant.Status.FAILS;
                        case ABORTED -> Invariant.Status.SKIPPED;
                    },
                    result.getThrowable().orElse(null));
        }
    }

    private static void add(TestIdentifier test, Invariant.Status status, Throwable failure) {
        if (!(test.getSource().orElse(null) instanceof MethodSource source)) {
            return;
        }
        String key = source.getClassName() + "#" + source.getMethodName();
        SeedHook.Notes record = SeedHook.RECORDS.get(key);
        Invariant invariant = new Invariant(
                sentence(source.getJavaClass().getSimpleName().replaceAll("(Properties|Test)$", "")),
                sentence(source.getMethodName()) + ".",
                status,
                status == Invariant.Status.SKIPPED ? 0 : record == null ? 1 : record.tries,
                record != null && record.random ? Long.toString(SeedHook.SEED) : null,
                status == Invariant.Status.FAILS ? (record == null ? "" : record.shrunkInput + "\n") + failure : null);
        // The cases of a parameterized test are its tries.
        INVARIANTS.merge(key, invariant, (earlier, later) -> {
            Invariant worse = earlier.status() == Invariant.Status.FAILS ? earlier : later;
            return new Invariant(
                    worse.group(),
                    worse.sentence(),
                    worse.status(),
                    earlier.tries() + later.tries(),
                    worse.seed(),
                    worse.counterexample());
        });
    }

    static String sentence(String camelCase) {
        String words = camelCase
                .replaceAll("(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9A-Z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT)
                .replaceAll("(?<=\\d)_(?=\\d)", ".");
        words = Pattern.compile("\\b(nbt|io|poi|dsync|jdk|jvm|lz 4)\\b")
                .matcher(words)
                .replaceAll(name -> name.group().replace(" ", "").toUpperCase(Locale.ROOT));
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        if (Boolean.getBoolean("chunklab.mutating")) {
            return;
        }
        Map<String, String> setup = new LinkedHashMap<>(Machine.describe());
        setup.put("Seed", SeedHook.SEED + " (-Dchunklab.seed=N for another, -Dchunklab.tries=N for more tries)");
        try {
            InvariantsPage.of(List.copyOf(INVARIANTS.values()), CRASHES, setup)
                    .writeTo(Path.of(System.getProperty("chunklab.root", "."), "target", "reports", "invariants.html"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
