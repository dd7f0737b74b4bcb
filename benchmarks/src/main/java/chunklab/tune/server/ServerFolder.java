package chunklab.tune.server;

import chunklab.store.WorldFolder;
import chunklab.tune.logs.ServerLogs;
import chunklab.worlds.find.OtherFormat;
import chunklab.worlds.server.ConfigFiles;
import chunklab.worlds.server.ServerHome;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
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
    private final Optional<ServerHome> home;

    private final Launch launch;

    private ServerFolder(Optional<Path> top, Optional<ServerHome> home) {
        this.top = top;
        this.home = home;
        this.launch = new Launch(home, isClient());
    }

    private static ServerFolder of(Optional<ServerHome> home) {
        return new ServerFolder(home.map(ServerHome::folder), home);
    }

    public static ServerFolder none() {
        return of(Optional.empty());
    }

    /** Of the server that {@code given} is, or is in, or whose compose file it holds. */
    public static ServerFolder around(Path given) {
        Path path = given.toAbsolutePath().normalize();
        // As far up as from a region file of a 26.1 world in a container.
        for (Path folder :
                Stream.iterate(path, Objects::nonNull, Path::getParent).limit(8).toList()) {
            if (ServerHome.hasSettings(folder)) {
                return of(ServerHome.meantBy(folder));
            } else if (folder.endsWith("saves") && Files.exists(folder.resolveSibling("options.txt"))) {
                return new ServerFolder(Optional.ofNullable(folder.getParent()), Optional.empty());
            }
        }
        Optional<Path> withoutProperties = Stream.of(path, path.resolve("..").normalize())
                .filter(folder ->
                        Stream.of("config", "logs", "paper.yml").anyMatch(name -> Files.exists(folder.resolve(name))))
                .findFirst();
        return of(ServerHome.meantBy(path).or(() -> withoutProperties.map(ServerHome::of)));
    }

    /** Whether {@code given} is a server that has not made its world yet. A start that failed leaves only a lock there. */
    public boolean lacksItsWorld(Path given) throws IOException {
        Path path = given.toAbsolutePath().normalize();
        boolean givenItself = ServerHome.meantBy(path).isPresent() || (top.equals(Optional.of(path)) && has("logs"));
        if (!givenItself || home.isEmpty()) {
            return false;
        }
        Path world = home.get().world();
        return !Files.isDirectory(world)
                || (!Files.exists(world.resolve("level.dat"))
                        && OtherFormat.in(world).isEmpty()
                        && WorldFolder.orNone(world).stores().isEmpty());
    }

    /** Some forks of Paper do, with compression and syncing of their own. */
    public boolean savesAsLinear() {
        List<String> files = home.map(ServerHome::world).stream()
                .flatMap(world -> Stream.of("region", "dimensions/minecraft/overworld/region")
                        .map(world::resolve))
                .flatMap(regions -> ConfigFiles.list(regions).stream())
                .map(Path::toString)
                .toList();
        return files.stream().anyMatch(file -> file.endsWith("linear"))
                && files.stream().noneMatch(file -> file.endsWith(".mca"));
    }

    public ServerLogs logs() throws IOException {
        return top.isEmpty() ? ServerLogs.NONE : ServerLogs.ofServer(top.get());
    }

    public Optional<Path> top() {
        return top;
    }

    public boolean isClient() {
        return top.isPresent() && home.isEmpty();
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
                launch.property(key.name())
                        .orElseGet(() -> inFile(
                                key, "", key.name(), home.flatMap(server -> server.writtenProperty(key.name()))));
            case OPTIONS -> inFile(key, "", key.name(), lastMatch(key.file(), "^" + key.name() + ":(\\w+)"));
            case YAML, TOML -> {
                int dot = key.name().lastIndexOf('.');
                yield launch.patched(key)
                        .orElseGet(() -> inFile(
                                key,
                                dot < 0 ? "" : "under " + key.name().substring(0, dot),
                                key.name().substring(dot + 1),
                                ConfigFiles.scalar(node(key))));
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

    private static JsonNode toml(Path file) {
        try {
            return new TomlMapper().readTree(ConfigFiles.text(file));
        } catch (JsonProcessingException wrong) {
            throw ConfigFiles.unreadable(file, wrong.getOriginalMessage(), wrong);
        }
    }

    private JsonNode node(Key key) {
        Function<Path, JsonNode> reader = key.format() == Key.Format.TOML ? ServerFolder::toml : ConfigFiles::yaml;
        return path(key.file())
                .map(reader)
                .orElse(MissingNode.getInstance())
                .at("/" + key.name().replace('.', '/'));
    }

    private Optional<Path> path(String file) {
        return home.map(server -> server.file(file)).or(() -> top.map(folder -> folder.resolve(file)));
    }
}
