package chunklab.project;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** Prints the command that reruns a failed test of this module. None of them takes a seed. */
public final class ReplayLine implements AfterEachCallback, AfterAllCallback {
    @Override
    public void afterEach(ExtensionContext context) {
        context.getExecutionException()
                .filter(thrown -> !(thrown instanceof TestAbortedException))
                .ifPresent(failure -> {
                    String check = context.getRequiredTestClass().getSimpleName()
                            + context.getTestMethod()
                                    .map(method -> "#" + method.getName())
                                    .orElse("");
                    String worlds = System.getProperty("chunklab.worlds");
                    System.out.println("\nFAILS: " + check + "\nTo replay it: ./mvnw -q \"-Dcheck=" + check + "\""
                            + (worlds == null ? "" : " \"-Dchunklab.worlds=" + worlds + "\"") + "\n");
                });
    }

    /** For a class whose setup has failed. */
    @Override
    public void afterAll(ExtensionContext context) {
        afterEach(context);
    }
}
