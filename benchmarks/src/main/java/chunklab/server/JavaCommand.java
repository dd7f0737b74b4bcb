package chunklab.server;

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
    static final JavaCommand UNKNOWN =
            new JavaCommand(List.of(), List.of(), new Place(null, "the java command, before -jar", true));
    static final JavaCommand LAUNCHER =
            new JavaCommand(List.of(), List.of(), new Place(null, "the launcher's JVM arguments", true));

    /** {@code dashed} is false where a property is written without its {@code -D}. */
    record Place(@Nullable String file, String words, boolean dashed) {}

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
                value -> prefix.substring(place.dashed ? 0 : 2) + value);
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
