package chunklab.harness;

import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The flags that decide what a check tries, and so belong in the command that reruns it.
 *
 * @param tries the least that every property gets
 * @param others as they were given, such as {@code -Dchunklab.scheduler=area}
 */
record Flags(long seed, int tries, List<String> others) {
    /** Throws IllegalArgumentException for a value that cannot be used. */
    static Flags of(Properties given) {
        return new Flags(
                number(given, "chunklab.seed", Long.MIN_VALUE, Long.MAX_VALUE),
                (int) number(given, "chunklab.tries", 1, Integer.MAX_VALUE),
                Stream.of("tries", "scheduler", "game", "worlds", "fuzz", "crashRuns")
                        .map(name -> "chunklab." + name)
                        .filter(given::containsKey)
                        .map(name -> "-D" + name + "=" + given.getProperty(name))
                        .toList());
    }

    private static long number(Properties given, String name, long least, long most) {
        String text = given.getProperty(name, "1");
        String refusal = "-D" + name + "=" + text + " is not a whole number from " + least + " to " + most;
        try {
            long number = Long.parseLong(text);
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException notANumber) {
            throw new IllegalArgumentException(refusal, notANumber);
        }
        throw new IllegalArgumentException(refusal);
    }

    /** The flags are quoted, since PowerShell would cut them at the dot. */
    String rerun(Class<?> type, String method) {
        String name = type.getName().substring(type.getPackageName().length() + 1);
        // In quotes a shell would expand the $ of a nested class.
        String check = "-Dcheck=" + name.replace('$', '?') + "#" + method;
        return Stream.concat(Stream.of(check, "-Dchunklab.seed=" + seed), others.stream())
                .collect(Collectors.joining("\" \"", "./mvnw -q \"", "\""));
    }
}
