package chunklab.crash.recording;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.harness.Jvm;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** For the tests that run a real program under strace. They are skipped without it. */
public final class Recordings {
    private Recordings() {}

    public static List<String> java(Class<?> main, Object... arguments) {
        // Under strace, each jar on the class path costs calls.
        String classes =
                main.getProtectionDomain().getCodeSource().getLocation().getPath();
        return Jvm.with(List.of("-cp", classes), main.getName(), arguments);
    }

    public static Recording.Ending run(Recording recording, List<String> command) throws IOException {
        assumeTrue(Strace.isAvailable(), "needs strace");
        // Standard input and output belong to the test runner.
        List<String> detached = Stream.concat(
                        Stream.of("/bin/sh", "-c", "exec \"$@\" </dev/null", "sh"), command.stream())
                .toList();
        return recording.record(new Strace(detached, true), warning -> {});
    }
}
