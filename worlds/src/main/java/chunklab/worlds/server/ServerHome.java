package chunklab.worlds.server;

import chunklab.Internal;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A server's folder, with whatever starts it.
 *
 * @param commands that of its compose file, or else those of its start scripts; none if it is started from elsewhere
 */
@Internal
public record ServerHome(Path folder, Optional<Compose> compose, List<JavaCommand> commands) {
    private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    /** Whatever the folder holds. */
    public static ServerHome of(Path folder) {
        return startedBy(Compose.of(folder), folder);
    }

    /** The server in the folder itself if that has a server's settings, or else the one that its compose file starts. */
    public static Optional<ServerHome> meantBy(Path folder) {
        return hasSettings(folder)
                ? Optional.of(of(folder))
                : Compose.onlyOneIn(folder)
                        .map(compose -> startedBy(
                                Optional.of(compose), compose.mount("/data").orElseThrow()));
    }

    private static ServerHome startedBy(Optional<Compose> compose, Path folder) {
        return new ServerHome(
                folder,
                compose,
                compose.map(one -> List.of(one.command())).orElseGet(() -> new StartScripts(folder).commands(WINDOWS)));
    }

    public static boolean hasSettings(Path folder) {
        return Stream.of("server.properties", "bukkit.yml").anyMatch(name -> Files.exists(folder.resolve(name)));
    }

    /** Where its worlds are. An argument wins over {@code bukkit.yml}. */
    public Path worldContainer() {
        return folder.resolve(argument("-W", "--world-dir", "--universe", "--world-container")
                .or(() ->
                        ConfigFiles.scalar(ConfigFiles.yaml(file("bukkit.yml")).at("/settings/world-container")))
                .orElse(""));
    }

    /** The folder that it would open, or create. An argument wins over {@code level-name}. */
    public Path world() {
        return worldContainer()
                .resolve(argument("-w", "--world", "--level-name")
                        .or(() -> compose.flatMap(one -> one.overwriteOf("level-name"))
                                .map(Compose.Overwrite::value))
                        .or(() -> writtenProperty("level-name"))
                        .orElse("world"));
    }

    /** Where a file of settings is kept: an argument can move Paper's, and a container can copy others over its own. */
    public Path file(String name) {
        return compose.flatMap(one -> one.copiedOver(name))
                .or(() -> argument("--paper-dir")
                        .filter(moved -> name.startsWith("config/paper-"))
                        .map(moved -> folder.resolve(moved).resolve(name.substring("config/".length()))))
                .orElse(folder.resolve(name));
    }

    /** The value of the server's own argument that has any of these names. */
    public Optional<String> argument(String... names) {
        return commands.stream()
                .flatMap(command -> command.argument(Set.of(names)).stream())
                .findFirst();
    }

    /** As {@code server.properties} has it. A compose file may overwrite that at the next start. */
    public Optional<String> writtenProperty(String name) {
        Path file = file("server.properties");
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(ConfigFiles.text(file)));
        } catch (IOException | IllegalArgumentException badEscape) {
            throw ConfigFiles.unreadable(file, String.valueOf(badEscape.getMessage()), badEscape);
        }
        return Optional.ofNullable(properties.getProperty(name)).map(String::strip);
    }
}
