package chunklab.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Commands that start another JVM, which will not live long enough for its optimising compiler to pay. */
public final class Jvm {
    private Jvm() {}

    public static List<String> running(Class<?> main, Object... arguments) {
        return with(List.of(), main.getName(), arguments);
    }

    /** A later flag overrides an earlier one, so {@code flags} have the last word. */
    public static List<String> with(List<String> flags, String main, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(main);
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return command;
    }
}
