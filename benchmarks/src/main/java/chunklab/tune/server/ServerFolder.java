package chunklab.tune.server;

import chunklab.store.ServerProperties;
import chunklab.tune.logs.ServerLogs;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of one server or game client: what is written for a key, and where a new value would last. Only reads. */
public final class ServerFolder {
    private final Optional<Path> top;
    private final boolean client;
    private final Launch launch;

    private ServerFolder(Optional<Path> top, boolean client) {
        this.top = top;
        this.client = client;
        this.launch =
                client ? new Launch(Optional.empty(), JavaCommand.LAUNCHER) : new Launch(top, JavaCommand.UNKNOWN);
    }

    public static ServerFolder none() {
        return new ServerFolder(Optional.empty(), false);
    }

    /** Of the server that {@code given} is, or is in, or whose compose file it holds. */
    public static ServerFolder around(Path given) {
        Path path = given.toAbsolutePath().normalize();
        // As far up as from a region file of a 26.1 world in a container.
        for (Path folder :
                Stream.iterate(path, Objects::nonNull, Path::getParent).limit(8).toList()) {
            if (Stream.of("server.properties", "bukkit.yml").anyMatch(name -> Files.exists(folder.resolve(name)))) {
                return new ServerFolder(Optional.of(folder), false);
            } else if (folder.endsWith("saves") && Files.exists(folder.resolveSibling("options.txt"))) {
                return new ServerFolder(Optional.ofNullable(folder.getParent()), true);
            }
        }
        Optional<Path> withoutProperties = Stream.of(path, path.resolve("..").normalize())
                .filter(folder ->
                        Stream.of("config", "logs", "paper.yml").anyMatch(name -> Files.exists(folder.resolve(name))))
                .findFirst();
        return new ServerFolder(Compose.dataFolderIn(path).or(() -> withoutProperties), false);
    }

    /**
     * Where the world is that {@code given} stands for: arguments and {@code bukkit.yml} can move and rename it. Empty for a
     * server that has no world, as before a pregeneration from nothing.
     */
    public Optional<Path> world(Path given) {
        if (top.filter(folder -> folder.startsWith(given.toAbsolutePath().normalize()))
                .isEmpty()) {
            return Optional.of(given);
        }
        Optional<String> container = launch.argument("-W", "--world-dir", "--universe", "--world-container")
                .or(setting(Key.yaml("bukkit.yml", "settings.world-container"))::written);
        Optional<String> name =
                launch.argument("-w", "--world", "--level-name").or(setting(Key.property("level-name"))::written);
        Path world = top.orElseThrow().resolve(container.orElse("")).resolve(name.orElse("world"));
        return Files.isDirectory(world)
                ? Optional.of(world)
                : Optional.of(given).filter(folder -> !has("logs") && !has("server.properties"));
    }

    /** Some forks of Paper do, with compression and syncing of their own. */
    public boolean savesAsLinear() {
        List<String> files = top.flatMap(this::world).stream()
                .flatMap(world -> Stream.of("region", "dimensions/minecraft/overworld/region")
                        .map(world::resolve))
                .flatMap(regions -> ConfigFiles.list(regions).stream())
                .map(Path::toString)
                .toList();
        return files.stream().anyMatch(file -> file.endsWith("linear"))
                && files.stream().noneMatch(file -> file.endsWith(".mca"));
    }

    public ServerLogs logs() throws IOException {
        return top.isEmpty()
                ? ServerLogs.NONE
                : ServerLogs.read(ServerLogs.filesIn(top.get().resolve("logs")));
    }

    boolean isClient() {
        return client;
    }

    Launch launch() {
        return launch;
    }

    boolean has(String file) {
        return path(file).filter(Files::exists).isPresent();
    }

    boolean has(Key key) {
        return has(key.file()) && (key.name().isEmpty() || !node(key).isMissingNode());
    }

    List<String> namesIn(String folder) {
        return path(folder).map(ConfigFiles::list).orElse(List.of()).stream()
                .map(file -> String.valueOf(file.getFileName()))
                .toList();
    }

    /** The first group of the pattern's last match. */
    Optional<String> lastMatch(String file, String pattern) {
        return Pattern.compile(pattern, Pattern.MULTILINE)
                .matcher(path(file).map(ConfigFiles::text).orElse(""))
                .results()
                .map(match -> match.group(1))
                .reduce((earlier, later) -> later);
    }

    boolean isOn(Traits.Switch onOff) {
        return setting(onOff.key())
                .written()
                .filter(value -> !value.equalsIgnoreCase("default"))
                .map(value ->
                        value.matches(onOff.key().format() == Key.Format.YAML ? "(?i)true|enabled|on" : "(?i)true"))
                .orElse(onOff.byDefault());
    }

    Setting setting(Key key) {
        String separator = key.format().separator;
        return switch (key.format()) {
            case FLAG -> launch.flag(key.name() + separator);
            case PROPERTIES ->
                launch.compose()
                        .flatMap(one -> one.property(key.name()))
                        .orElseGet(() -> inFile(key, "", key.name(), property(key.name())));
            case OPTIONS -> inFile(key, "", key.name(), lastMatch(key.file(), "^" + key.name() + ":(\\w+)"));
            case YAML, TOML -> {
                int dot = key.name().lastIndexOf('.');
                yield inFile(
                        key,
                        dot < 0 ? "" : "under " + key.name().substring(0, dot),
                        key.name().substring(dot + 1),
                        ConfigFiles.scalar(node(key)));
            }
        };
    }

    private Setting inFile(Key key, String place, String name, Optional<String> written) {
        return new Setting(
                path(key.file())
                        .map(file -> ConfigFiles.nameOf(file, top.orElseThrow()))
                        .orElse(key.file()),
                place,
                key.name(),
                written,
                value -> name + key.format().separator + value);
    }

    private Optional<String> property(String name) {
        try {
            return top.isEmpty()
                    ? Optional.empty()
                    : Optional.ofNullable(ServerProperties.read(top.get()).get(name));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private JsonNode node(Key key) {
        Function<Path, JsonNode> reader = key.format() == Key.Format.TOML ? ConfigFiles::toml : ConfigFiles::yaml;
        return path(key.file())
                .map(reader)
                .orElse(MissingNode.getInstance())
                .at("/" + key.name().replace('.', '/'));
    }

    /** Paper's files can be moved by an argument, and a container's {@code /config} is copied over {@code config}. */
    private Optional<Path> path(String file) {
        String inConfig = file.replaceFirst("^config/", "");
        Optional<String> moved = file.startsWith("config/paper-") ? launch.argument("--paper-dir") : Optional.empty();
        return launch.compose()
                .filter(one -> file.startsWith("config/"))
                .flatMap(one -> one.mount("/config"))
                .map(mount -> mount.resolve(inConfig))
                .filter(Files::exists)
                .or(() -> top.map(folder ->
                        folder.resolve(moved.map(to -> to + "/" + inConfig).orElse(file))));
    }
}
