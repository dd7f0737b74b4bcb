package chunklab.worlds.server;

import chunklab.Internal;
import chunklab.worlds.server.JavaCommand.Flag;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A service of the itzg/minecraft-server image in a compose file. At each start that image rewrites the properties whose
 * variables are set, and all the JVM's flags, so those are changed here or not at all.
 *
 * @param shownAs the file's name in advice
 */
@Internal
public record Compose(Path file, String shownAs, JsonNode service, Map<String, String> environment) {
    private static final String IMAGE = "itzg/minecraft-server";
    private static final List<String> NAMES =
            List.of("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml");

    /** The {@code /data} of the only service of a compose file in this folder. */
    static Optional<Path> dataFolderIn(Path folder) {
        List<Compose> services = in(folder, folder);
        return services.size() == 1 ? services.get(0).mount("/data") : Optional.empty();
    }

    private static List<Compose> in(Path folder, Path server) {
        return NAMES.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .limit(1)
                // The compose file of something else need not even parse.
                .filter(file -> ConfigFiles.text(file).contains(IMAGE))
                .flatMap(file -> ConfigFiles.yaml(file)
                        .path("services")
                        .valueStream()
                        .filter(service -> service.path("image").asText().contains(IMAGE))
                        .map(service -> new Compose(
                                file, ConfigFiles.nameOf(file, server), service, environmentOf(file, service))))
                .toList();
    }

    /** The service whose {@code /data} is this folder; or the only one of a file in or beside it, if its data is not here. */
    static Optional<Compose> of(Path server) {
        List<Compose> near = Stream.iterate(server, Objects::nonNull, Path::getParent)
                .limit(3)
                .flatMap(folder -> in(folder, server).stream())
                .toList();
        return near.stream()
                .filter(one -> one.mount("/data").filter(server::equals).isPresent())
                .findFirst()
                .or(() -> near.stream()
                        .filter(one -> near.size() == 1 && one.mount("/data").isEmpty())
                        .filter(one -> one.file.startsWith(server)
                                || one.file
                                        .resolveSibling(String.valueOf(server.getFileName()))
                                        .equals(server))
                        .findFirst());
    }

    /** The folder on this machine that the container sees at {@code target}. */
    public Optional<Path> mount(String target) {
        return service.path("volumes")
                .valueStream()
                .map(volume -> volume.isTextual()
                        ? volume.asText()
                        : volume.path("source").asText() + ":"
                                + volume.path("target").asText())
                .map(volume -> Words.expand(volume, dotEnv(file)))
                .filter(volume -> volume.matches(".+:" + target + "/?(:[\\w,]+)?"))
                .map(volume -> file.resolveSibling(volume.substring(0, volume.lastIndexOf(":" + target)))
                        .normalize())
                .filter(Files::isDirectory)
                .findFirst();
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    /** The variable that overwrites this property. Empty if the image leaves it as {@code server.properties} has it. */
    public Optional<String> variableFor(String property) {
        String name = property.equals("level-name")
                ? "LEVEL"
                : property.toUpperCase(Locale.ROOT).replace('-', '_');
        boolean leftAlone = variable("OVERRIDE_SERVER_PROPERTIES")
                        .filter("false"::equalsIgnoreCase)
                        .isPresent()
                || variable("SKIP_SERVER_PROPERTIES")
                        .filter("true"::equalsIgnoreCase)
                        .isPresent();
        return variable(name).filter(value -> !leftAlone).map(value -> name);
    }

    /** Rounded up, as the JVM does. */
    public Optional<Integer> cpus() {
        return Stream.of("/cpus", "/deploy/resources/limits/cpus")
                .map(path -> (int) Math.ceil(service.at(path).asDouble()))
                .filter(cpus -> cpus > 0)
                .findFirst();
    }

    JavaCommand command() {
        List<Flag> flags = new ArrayList<>();
        for (String name : List.of("JVM_XX_OPTS", "JVM_OPTS", "JVM_DD_OPTS")) {
            boolean dashed = !name.equals("JVM_DD_OPTS");
            for (String word : Words.of(variable(name).orElse("").replace(dashed ? " " : ",", " "))) {
                flags.add(new Flag(
                        dashed ? word : "-D" + word.replaceFirst("[:=]", "="),
                        new JavaCommand.ComposeVariable(shownAs, name)));
            }
        }
        return new JavaCommand(
                flags,
                Words.of(variable("EXTRA_ARGS").orElse("")),
                new JavaCommand.ComposeVariable(shownAs, "JVM_OPTS"));
    }

    /** The line that sets a variable, in the form that the file's {@code environment} has. */
    public String line(String name, String value) {
        return service.path("environment").isArray() ? "- " + name + "=" + value : name + ": \"" + value + "\"";
    }

    private static Map<String, String> environmentOf(Path file, JsonNode service) {
        Map<String, String> all = new HashMap<>();
        JsonNode files = service.path("env_file");
        (files.isArray() ? files.valueStream() : Stream.of(files))
                .flatMap(one -> ConfigFiles.scalar(one.has("path") ? one.path("path") : one).stream())
                .forEach(name -> all.putAll(
                        assignments(ConfigFiles.text(file.resolveSibling(name)).lines())));
        JsonNode own = service.path("environment");
        all.putAll(assignments(own.isArray() ? own.valueStream().map(JsonNode::asText) : Stream.of()));
        own.forEachEntry((name, value) -> ConfigFiles.scalar(value).ifPresent(text -> all.put(name, text)));
        Map<String, String> variables = dotEnv(file);
        all.replaceAll((name, value) -> Words.expand(value, variables));
        return all;
    }

    private static Map<String, String> dotEnv(Path file) {
        return assignments(ConfigFiles.text(file.resolveSibling(".env")).lines());
    }

    private static Map<String, String> assignments(Stream<String> lines) {
        Map<String, String> values = new HashMap<>();
        lines.map(line -> Words.withoutComments(line).split("=", 2))
                .filter(parts -> parts.length == 2)
                .forEach(parts -> values.put(parts[0].strip(), String.join(" ", Words.of(parts[1]))));
        return values;
    }
}
