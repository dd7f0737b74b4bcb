package chunklab.tune.server;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How a server is started: by a compose file, by the scripts in its folder, or by something that cannot be seen. */
final class Launch {
    private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    private final Optional<Compose> compose;
    private final List<JavaCommand> commands;
    private final Set<String> doubts = new LinkedHashSet<>();

    /** {@code unseen} stands in if nothing in the folder starts the server. */
    Launch(Optional<Path> server, JavaCommand unseen) {
        this.compose = server.flatMap(Compose::of);
        this.commands = compose.map(one -> List.of(one.command()))
                .or(() -> server.map(folder -> new StartScripts(folder).commands(WINDOWS)))
                .filter(found -> !found.isEmpty())
                .orElse(List.of(unseen));
    }

    Optional<Compose> compose() {
        return compose;
    }

    boolean onWindows() {
        return WINDOWS && compose.isEmpty();
    }

    /** What could not be told, among all that has been asked so far. */
    Set<String> doubts() {
        return doubts;
    }

    Setting heap() {
        return compose.map(Compose::memory).orElseGet(() -> flag("-Xmx"));
    }

    /** A flag on which the start scripts disagree, or whose value is an unknown variable, counts as not set. */
    Setting flag(String prefix) {
        List<Setting> each =
                commands.stream().map(command -> command.setting(prefix)).toList();
        Setting first = each.get(0);
        boolean agreed = each.stream().allMatch(one -> one.written().equals(first.written()));
        if (agreed && first.written().orElse("").matches("[\\w.+-]*")) {
            return first;
        }
        List<String> files =
                each.stream().map(one -> String.valueOf(one.file())).distinct().toList();
        doubts.add(
                first.key() + " cannot be told from " + String.join(" and ", files) + ", so it is taken to be unset.");
        return JavaCommand.UNKNOWN.setting(prefix);
    }

    /** The value of the server's own argument that has any of these names. */
    Optional<String> argument(String... names) {
        return commands.stream()
                .flatMap(command -> command.argument(Set.of(names)).stream())
                .findFirst();
    }
}
