package chunklab.worlds.server;

import chunklab.Internal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One way in which the server is started.
 *
 * @param flags the JVM's, in order
 * @param arguments the server's own, after the jar or file of arguments that a script names first
 * @param forNewFlags where a flag that is not there yet should go
 */
@Internal
public record JavaCommand(List<Flag> flags, List<String> arguments, Place forNewFlags) {
    /** Where flags are written. {@code file} is relative to the server's folder. */
    public sealed interface Place {
        String file();
    }

    public record Script(String file) implements Place {}

    public record ArgumentFile(String file) implements Place {}

    public record ComposeVariable(String file, String name) implements Place {}

    public record Flag(String text, Place place) {}

    /** {@code prefix} is all before the value, such as {@code -Xmx} or {@code -Dname=}. The last one wins. */
    public Optional<Flag> flag(String prefix) {
        return flags.stream().filter(flag -> flag.text.startsWith(prefix)).reduce((earlier, later) -> later);
    }

    Optional<String> argument(Set<String> names) {
        for (int at = arguments.size() - 1; at >= 0; at--) {
            String[] parts = arguments.get(at).split("=", 2);
            if (names.contains(parts[0]) && (parts.length == 2 || at + 1 < arguments.size())) {
                return Optional.of(parts.length == 2 ? parts[1] : arguments.get(at + 1));
            }
        }
        return Optional.empty();
    }
}
