package chunklab.harness;

import chunklab.reports.invariants.Effort;
import chunklab.reports.invariants.Invariant;
import chunklab.reports.invariants.Invariant.Status;
import chunklab.reports.records.CrashVerdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;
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

    private static final Pattern EXHAUSTIVE = Pattern.compile("(?m)^generation = EXHAUSTIVE");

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
    public void executionStarted(TestIdentifier test) {
        Tried.take();
    }

    /** jqwik's own report comes here and not to the console, since the seed in it is not the one that replays. */
    @Override
    public void reportingEntryPublished(TestIdentifier test, ReportEntry entry) {
        Tried.current().everyCase |= entry.getKeyValuePairs().values().stream().anyMatch(EXHAUSTIVE.asPredicate());
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        add(test, Status.SKIPPED, reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable thrown = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            String input = Tried.current().shrunkInput;
            add(
                    test,
                    Status.FAILS,
                    (input.isEmpty() ? "" : "The simplest input:" + input + "\n") + withoutTheChain(thrown));
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            String reason = Objects.toString(thrown == null ? null : thrown.getMessage(), "it gave no reason");
            add(test, Status.SKIPPED, reason.replaceFirst("^Assumption failed: ", ""));
        } else if (test.isTest()) {
            add(test, Status.HOLDS, null);
        }
    }

    /** jqwik wraps a failure inside an action chain in a list of its actions, which the input has given already. */
    private static Throwable withoutTheChain(Throwable thrown) {
        return String.valueOf(thrown.getMessage()).contains("failed after the following actions")
                ? thrown.getCause()
                : thrown;
    }

    /** What befalls a whole class befalls each of its methods. */
    private void add(TestIdentifier test, Status status, String why) {
        if (!(test.getSource().orElse(null) instanceof MethodSource source)) {
            plan.getChildren(test).forEach(child -> add(child, status, why));
            return;
        }
        Tried tried = Tried.take();
        if (tried.counts.isEmpty() && status != Status.SKIPPED) {
            tried.counts.put("example", 1L);
        }
        boolean seeded = (tried.seeded || Round.takesASeed(source.getJavaMethod())) && !tried.everyCase;
        invariants.merge(
                source.getClassName() + "#" + source.getMethodName(),
                new Invariant(
                        source.getJavaClass().getSimpleName(),
                        Sentences.of(source.getMethodName()),
                        status,
                        new Effort(tried.counts, seeded ? Long.toString(SeedHook.FLAGS.seed()) : null, tried.reached),
                        SeedHook.FLAGS.rerun(source.getJavaClass(), source.getMethodName()),
                        why),
                InvariantsListener::asOne);
    }

    /** A parameterized test fails if any of its examples does, and is skipped only if all are. */
    private static Invariant asOne(Invariant earlier, Invariant later) {
        Invariant decisive = earlier.status() == Status.FAILS || later.status() == Status.SKIPPED ? earlier : later;
        return new Invariant(
                decisive.group(),
                decisive.sentence(),
                decisive.status(),
                earlier.effort().plus(later.effort()),
                decisive.rerun(),
                decisive.why());
    }
}
