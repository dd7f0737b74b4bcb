package chunklab.harness;

import chunklab.reports.invariants.Invariant;
import chunklab.reports.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Property;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** One JVM of a {@link Search}: runs each seeded check once, and keeps a file up to date in case it is ended early. */
public final class Round implements TestExecutionListener {
    /** @param running the command that reruns the check in hand; empty between checks */
    record Progress(String running, List<Invariant> finished) {}

    private final Map<String, Invariant> finished = new LinkedHashMap<>();
    private final Path file;

    private Round(Path file) {
        this.file = file;
    }

    /** Takes the file, and a pattern for the names of the classes to run. */
    public static void main(String[] arguments) {
        Round round = new Round(Path.of(arguments[0]));
        // Even if the search is killed outright, no round goes on without it.
        ProcessHandle.current().parent().ifPresent(search -> {
            var unused = search.onExit().thenRun(() -> System.exit(1));
        });
        PostDiscoveryFilter seeded = test -> FilterResult.includedIf(
                test.getSource().orElse(null) instanceof MethodSource source && takesASeed(source.getJavaMethod()));
        LauncherFactory.create(LauncherConfig.builder()
                        .enableLauncherSessionListenerAutoRegistration(false)
                        .enableTestExecutionListenerAutoRegistration(false)
                        .build())
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectPackage("chunklab"))
                                .filters(ClassNameFilter.includeClassNamePatterns(arguments[1]), seeded)
                                .build(),
                        // Listeners hear of an end in reverse order.
                        round,
                        new InvariantsListener(round.finished));
        System.exit(0);
    }

    static boolean takesASeed(Method method) {
        return method.isAnnotationPresent(Seeded.class)
                || (method.isAnnotationPresent(Property.class) && method.getParameterCount() > 0);
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.getSource().orElse(null) instanceof MethodSource source) {
            save(SeedHook.FLAGS.rerun(source.getJavaClass(), source.getMethodName()));
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        save("");
    }

    private void save(String running) {
        try {
            Json.write(new Progress(running, List.copyOf(finished.values())), file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
