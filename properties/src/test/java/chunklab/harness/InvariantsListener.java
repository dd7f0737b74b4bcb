package chunklab.harness;

import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Invariant;
import chunklab.reports.records.Invariant.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Notes how each test went, for {@link InvariantsWriter}. */
public final class InvariantsListener implements TestExecutionListener {
    /** The crash properties leave their findings here. */
    public static final List<CrashVerdict> CRASHES = new CopyOnWriteArrayList<>();

    /** Surefire may make a listener for each test class. */
    static final Map<String, Invariant> OF_THIS_JVM = new LinkedHashMap<>();

    /** By class and method name. */
    private final Map<String, Invariant> invariants;

    private TestPlan plan;

    public InvariantsListener() {
        this(OF_THIS_JVM);
    }

    InvariantsListener(Map<String, Invariant> invariants) {
        this.invariants = invariants;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        this.plan = plan;
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        add(test, Status.SKIPPED, reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable thrown = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            add(test, Status.FAILS, String.valueOf(thrown));
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            String reason = Objects.toString(thrown == null ? null : thrown.getMessage(), "it gave no reason");
            add(test, Status.SKIPPED, reason.replaceFirst("^Assumption failed: ", ""));
        } else if (test.isTest()) {
            add(test, Status.HOLDS, "");
        }
    }

    /** What befalls a whole class befalls each of its methods. */
    private void add(TestIdentifier test, Status status, String why) {
        if (!(test.getSource().orElse(null) instanceof MethodSource source)) {
            plan.getChildren(test).forEach(child -> add(child, status, why));
            return;
        }
        String key = source.getClassName() + "#" + source.getMethodName();
        SeedHook.Notes record = SeedHook.RECORDS.get(key);
        invariants.merge(
                key,
                new Invariant(
                        source.getJavaClass().getSimpleName(),
                        Sentences.of(source.getMethodName()),
                        status,
                        status == Status.SKIPPED ? 0 : record == null ? 1 : record.tries,
                        record != null && record.random ? Long.toString(SeedHook.SEED) : null,
                        status == Status.FAILS ? (record == null ? "" : record.shrunkInput + "\n") + why : null,
                        status == Status.SKIPPED ? why : null),
                InvariantsListener::asOne);
    }

    /** The cases of a parameterized test are its tries. It fails if any does, and is skipped only if all are. */
    private static Invariant asOne(Invariant earlier, Invariant later) {
        Invariant decisive = earlier.status() == Status.FAILS || later.status() == Status.SKIPPED ? earlier : later;
        return new Invariant(
                decisive.group(),
                decisive.sentence(),
                decisive.status(),
                earlier.tries() + later.tries(),
                decisive.seed(),
                decisive.counterexample(),
                decisive.whySkipped());
    }
}
