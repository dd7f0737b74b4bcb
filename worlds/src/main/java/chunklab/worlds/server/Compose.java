package chunklab.worlds.server;

import chunklab.Internal;
import chunklab.worlds.server.JavaCommand.Flag;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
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
    private static final String ANY_PROPERTY = "CUSTOM_SERVER_PROPERTIES";
    private static final Pattern CORE_RANGE = Pattern.compile("(\\d{1,4})(?:-(\\d{1,4}))?");
    private static final List<String> NAMES =
            List.of("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml");

    /** The only service of a compose file in this folder, if its {@code /data} is on this machine. */
    static Optional<Compose> onlyOneIn(Path folder) {
        List<Compose> services = in(folder, folder);
        return services.size() == 1
                ? services.get(0).mount("/data").map(data -> in(folder, data).get(0))
                : Optional.empty();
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
                                file, ConfigFiles.nameOf(file, server), service, ComposeEnvironment.of(file, service))))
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

    /** What the container sees at this path, if that is mounted from this machine. */
    public Optional<Path> outside(String inContainer) {
        int slash = inContainer.lastIndexOf('/');
        return mount(inContainer)
                .or(() -> slash <= 0
                        ? Optional.empty()
                        : outside(inContainer.substring(0, slash))
                                .map(folder -> folder.resolve(inContainer.substring(slash + 1))));
    }

    /** The file that is copied over this one of the server's at each start. */
    Optional<Path> copiedOver(String name) {
        String destination = variable("COPY_CONFIG_DEST").orElse("/data/config").replaceFirst("/*$", "/");
        return Optional.of("/data/" + name)
                .filter(path -> path.startsWith(destination))
                .flatMap(path -> outside("/config/" + path.substring(destination.length())))
                .filter(Files::exists);
    }

    Optional<Path> mount(String target) {
        return service.path("volumes")
                .valueStream()
                .map(volume -> volume.isTextual()
                        ? volume.asText()
                        : volume.path("source").asText() + ":"
                                + volume.path("target").asText())
                .map(volume -> Words.expand(volume, ComposeEnvironment.dotEnv(file)))
                .filter(volume -> volume.matches(".+:" + Pattern.quote(target) + "/?(:[\\w,]+)?"))
                .map(volume -> file.resolveSibling(volume.substring(0, volume.lastIndexOf(":" + target)))
                        .normalize())
                .filter(Files::exists)
                .findFirst();
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    /** {@code variable} sets a property to {@code value}. */
    public record Overwrite(String variable, String value) {
        /** Whether the variable holds lines of name=value, and not this value alone. */
        public boolean isAmongOthers() {
            return variable.equals(ANY_PROPERTY);
        }
    }

    /** Empty if the image leaves this property as {@code server.properties} has it. */
    public Optional<Overwrite> overwriteOf(String property) {
        String own = property.equals("level-name")
                ? "LEVEL"
                : property.toUpperCase(Locale.ROOT).replace('-', '_');
        boolean leftAlone = variable("OVERRIDE_SERVER_PROPERTIES").orElse("").equalsIgnoreCase("false")
                || variable("SKIP_SERVER_PROPERTIES").orElse("").equalsIgnoreCase("true");
        return Pattern.compile("(?m)(?:^|\\s)" + Pattern.quote(property) + " *= *(.*?)(?=\\s+[\\w.-]+=|\\s*$)")
                .matcher(Words.withoutComments(variable(ANY_PROPERTY).orElse("")))
                .results()
                .map(line -> new Overwrite(ANY_PROPERTY, line.group(1)))
                .reduce((earlier, later) -> later)
                .or(() -> variable(own).map(value -> new Overwrite(own, value)))
                .filter(found -> !leftAlone);
    }

    /** The lower of a quota, rounded up as the JVM does, and a set of cores such as {@code 0-3,6}. */
    public Optional<Integer> cpus() {
        Stream<Integer> quotas = Stream.of("/cpus", "/deploy/resources/limits/cpus")
                .map(this::textAt)
                .filter(text -> text.matches("\\d{0,4}\\.?\\d{1,4}"))
                .map(text -> (int) Math.ceil(Double.parseDouble(text)));
        int inSet = CORE_RANGE
                .matcher(textAt("/cpuset"))
                .results()
                .mapToInt(range -> range.group(2) == null
                        ? 1
                        : Integer.parseInt(range.group(2)) - Integer.parseInt(range.group(1)) + 1)
                .sum();
        return Stream.concat(quotas, Stream.of(inSet)).filter(cpus -> cpus > 0).min(Integer::compare);
    }

    private String textAt(String path) {
        return Words.expand(service.at(path).asText(), ComposeEnvironment.dotEnv(file));
    }

    /** With the container's variables put in. */
    public String expand(String text) {
        return Words.expand(text, environment);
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
}
