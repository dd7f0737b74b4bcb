package chunklab.tune.server;

import chunklab.reports.text.Shell;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way in which the server is started.
 *
 * @param flags the JVM's, in order
 * @param arguments the server's own
 * @param forNewFlags where a flag that is not there yet should go
 */
record JavaCommand(List<Flag> flags, List<String> arguments, Place forNewFlags) {
    static final JavaCommand UNKNOWN = new JavaCommand(
            List.of(),
            List.of(),
            new Place(null, "the java command, before -jar, or unquoted in a hosting panel", Syntax.POWERSHELL));
    static final JavaCommand LAUNCHER =
            new JavaCommand(List.of(), List.of(), new Place(null, "the launcher's JVM arguments", Syntax.PLAIN));

    /** How a flag is written in some place. */
    enum Syntax {
        PLAIN,
        /** A property without its {@code -D}. */
        UNDASHED,
        /** In quotes if PowerShell needs them. Every other shell takes them too. */
        POWERSHELL;

        String write(String flag) {
            return switch (this) {
                case PLAIN -> flag;
                case UNDASHED -> flag.substring("-D".length());
                case POWERSHELL -> Shell.word(flag, true);
            };
        }
    }

    record Place(@Nullable String file, String words, Syntax syntax) {}

    record Flag(String text, Place place) {}

    /** {@code prefix} is all before the value, such as {@code -Xmx} or {@code -Dname=}. The last one wins. */
    Setting setting(String prefix) {
        Optional<Flag> last =
                flags.stream().filter(flag -> flag.text.startsWith(prefix)).reduce((earlier, later) -> later);
        Place place = last.map(Flag::place).orElse(forNewFlags);
        return new Setting(
                place.file,
                place.words,
                prefix.replaceFirst("=$", ""),
                last.map(flag -> flag.text.substring(prefix.length())),
                value -> place.syntax.write(prefix + value));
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
