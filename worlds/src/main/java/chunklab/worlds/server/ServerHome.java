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
        Optional<Compose> compose = Compose.of(folder);
        return new ServerHome(
                folder,
                compose,
                compose.map(one -> List.of(one.command())).orElseGet(() -> new StartScripts(folder).commands(WINDOWS)));
    }

    /** The folder itself if it has a server's settings, or else the one that its compose file mounts. */
    public static Optional<Path> folderMeantBy(Path folder) {
        return hasSettings(folder) ? Optional.of(folder) : Compose.dataFolderIn(folder);
    }

    public static boolean hasSettings(Path folder) {
        return Stream.of("server.properties", "bukkit.yml").anyMatch(name -> Files.exists(folder.resolve(name)));
    }

    /** Where its worlds are. An argument wins over {@code bukkit.yml}. */
    public Path worldContainer() {
        return folder.resolve(argument("-W", "--world-dir", "--universe", "--world-container")
                .or(() -> ConfigFiles.scalar(
                        ConfigFiles.yaml(folder.resolve("bukkit.yml")).at("/settings/world-container")))
                .orElse(""));
    }

    /** The folder that it would open, or create. An argument wins over {@code level-name}. */
    public Path world() {
        return worldContainer()
                .resolve(argument("-w", "--world", "--level-name")
                        .or(() -> compose.flatMap(
                                one -> one.variableFor("level-name").flatMap(one::variable)))
                        .or(() -> writtenProperty("level-name"))
                        .orElse("world"));
    }

    /** The value of the server's own argument that has any of these names. */
    public Optional<String> argument(String... names) {
        return commands.stream()
                .flatMap(command -> command.argument(Set.of(names)).stream())
                .findFirst();
    }

    /** As {@code server.properties} has it. A compose file may overwrite that at the next start. */
    public Optional<String> writtenProperty(String name) {
        Path file = folder.resolve("server.properties");
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(ConfigFiles.text(file)));
        } catch (IOException | IllegalArgumentException badEscape) {
            throw ConfigFiles.unreadable(file, String.valueOf(badEscape.getMessage()), badEscape);
        }
        return Optional.ofNullable(properties.getProperty(name)).map(String::strip);
    }
}
