package chunklab.tune.server;

import chunklab.reports.text.Shell;
import chunklab.worlds.server.Compose;
import chunklab.worlds.server.JavaCommand;
import chunklab.worlds.server.JavaCommand.Flag;
import chunklab.worlds.server.JavaCommand.Place;
import chunklab.worlds.server.ServerHome;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The JVM's flags as settings: their values, and where and how a new one is written. */
final class Launch {
    private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    private final Optional<ServerHome> home;
    private final Optional<Compose> compose;
    private final List<JavaCommand> commands;
    private final boolean client;
    private final Set<String> doubts = new LinkedHashSet<>();

    Launch(Optional<ServerHome> home, boolean client) {
        this.home = home;
        this.compose = home.flatMap(ServerHome::compose);
        this.commands = home.map(ServerHome::commands).orElse(List.of());
        this.client = client;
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

    /** A container makes its own flag from a variable, and puts that before {@code JVM_OPTS}. */
    Setting heap() {
        return compose.filter(one -> !one.variable("JVM_OPTS").orElse("").contains("-Xmx"))
                .map(one -> {
                    String name = one.variable("MAX_MEMORY").isPresent() ? "MAX_MEMORY" : "MEMORY";
                    return variable(one, name, one.environment().getOrDefault(name, "1G"));
                })
                .orElseGet(() -> flag("-Xmx"));
    }

    /** Empty unless a compose file overwrites this key of {@code server.properties}. */
    Optional<Setting> property(String key) {
        return compose.flatMap(one -> one.overwriteOf(key)
                .map(found -> found.isAmongOthers()
                        ? new Setting(
                                one.shownAs(),
                                "in " + found.variable(),
                                key,
                                Optional.of(found.value()),
                                to -> key + "=" + to)
                        : variable(one, found.variable(), found.value())));
    }

    /** Empty unless a container patches this key at each start. */
    Optional<Setting> patched(Key key) {
        return home.flatMap(server -> compose.flatMap(one -> new Patches(one, server.folder(), doubts).of(key)));
    }

    /** The names of what the start scripts run: a jar, or Forge's file of arguments. */
    Stream<String> programs() {
        return commands.stream()
                .filter(command -> compose.isEmpty())
                .flatMap(command -> command.arguments().stream().limit(1));
    }

    private static Setting variable(Compose compose, String name, String value) {
        return new Setting(
                compose.shownAs(), "under environment", name, Optional.of(value), to -> compose.line(name, to));
    }

    /** A flag on which the start scripts disagree, or whose value is an unknown variable, counts as not set. */
    Setting flag(String prefix) {
        List<Setting> each =
                commands.stream().map(command -> flagOf(command, prefix)).toList();
        if (each.isEmpty()) {
            return unseen(prefix);
        }
        Setting first = each.get(0);
        boolean agreed = each.stream().allMatch(one -> one.written().equals(first.written()));
        if (agreed && first.written().orElse("").matches("[\\w.+-]*")) {
            return first;
        }
        List<String> files =
                each.stream().map(one -> String.valueOf(one.file())).distinct().toList();
        doubts.add(
                first.key() + " cannot be told from " + String.join(" and ", files) + ", so it is taken to be unset.");
        return unseen(prefix);
    }

    /** A server with no script is most often started by a hosting panel, which would take quotes for part of the flag. */
    private Setting unseen(String prefix) {
        return new Setting(
                null,
                client
                        ? "the launcher's JVM arguments"
                        : "your hosting panel's JVM flags, or the java command before -jar"
                                + (WINDOWS ? ", in quotes for PowerShell" : ""),
                keyOf(prefix),
                Optional.empty(),
                value -> prefix + value);
    }

    private static Setting flagOf(JavaCommand command, String prefix) {
        Optional<Flag> flag = command.flag(prefix);
        Place place = flag.map(Flag::place).orElse(command.forNewFlags());
        return new Setting(
                place.file(),
                wordsFor(place, flag.isPresent()),
                keyOf(prefix),
                flag.map(one -> one.text().substring(prefix.length())),
                value -> writtenIn(place, prefix + value));
    }

    private static String keyOf(String prefix) {
        return prefix.replaceFirst("=$", "");
    }

    private static String wordsFor(Place place, boolean isThere) {
        if (place instanceof JavaCommand.ComposeVariable variable) {
            return isThere ? "in " + variable.name() : "added to " + variable.name() + " under environment";
        }
        return place instanceof JavaCommand.Script ? "before -jar" : "";
    }

    private static String writtenIn(Place place, String flag) {
        if (place instanceof JavaCommand.ComposeVariable variable
                && variable.name().equals("JVM_DD_OPTS")) {
            return flag.substring("-D".length());
        }
        return place.file().matches("(?i).*\\.ps1") ? Shell.word(flag, true) : flag;
    }
}
