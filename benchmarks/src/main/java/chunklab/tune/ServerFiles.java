package chunklab.tune;

import static java.nio.charset.StandardCharsets.UTF_8;

import chunklab.region.Compression;
import chunklab.store.ServerProperties;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a server's kind and settings from the files around its world. With no folder, all is at its default. */
record ServerFiles(Optional<Path> folder, boolean inSaves, Consumer<String> doubts) {
    private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");
    private static final String SCRIPTS = ".*(jvm_args\\.txt|\\.(" + (WINDOWS ? "bat|cmd|ps1" : "sh|command") + "))";
    private static final String PAPER = "config/paper-global.yml";
    private static final String C2ME = "config/c2me.toml";
    private static final String COMMAND = "the java command, before -jar";
    private static final int SYNC_SETTING_DATA_VERSION = 2566;
    private static final int PAPER_LZ4_DATA_VERSION = 4189;
    private static final int LARGEST_SCRIPT_BYTES = 1 << 20;

    static final ServerFiles NONE = new ServerFiles(Optional.empty(), false, doubt -> {});

    /** {@code world} is the folder with {@code level.dat}. */
    static ServerFiles around(Path world, Consumer<String> doubts) {
        Optional<Path> parent = Optional.ofNullable(world.getParent());
        boolean inSaves = parent.filter(folder -> folder.endsWith("saves")).isPresent();
        Optional<Path> server = Stream.iterate(world, Objects::nonNull, Path::getParent)
                .limit(3)
                .filter(folder -> Files.exists(folder.resolve("server.properties")))
                .findFirst();
        return inSaves && server.isEmpty()
                ? new ServerFiles(parent.map(Path::getParent), true, doubts)
                : new ServerFiles(server.or(() -> parent), false, doubts);
    }

    /** Empty if nothing says. */
    Optional<ServerKind> kind() {
        return Stream.of(
                        existing(PAPER).map(file -> ServerKind.PAPER),
                        existing(C2ME).map(file -> ServerKind.C2ME),
                        Optional.of(ServerKind.SINGLEPLAYER).filter(kind -> inSaves),
                        existing("server.properties").map(file -> ServerKind.VANILLA))
                .flatMap(Optional::stream)
                .findFirst();
    }

    Server read(ServerKind kind, int dataVersion, int cores) throws IOException {
        Map<String, String> properties = folder.isPresent() ? ServerProperties.read(folder.get()) : Map.of();
        JsonNode paper = tree(kind == ServerKind.PAPER ? existing(PAPER) : Optional.empty(), new YAMLMapper());
        Optional<Setting> compression = Optional.of(new Setting(
                        "server.properties",
                        "region-file-compression=",
                        Optional.ofNullable(properties.get("region-file-compression")),
                        "deflate"))
                .filter(setting ->
                        dataVersion >= Compression.SETTING_DATA_VERSION && kind != ServerKind.SINGLEPLAYER && !inSaves);
        Optional<String> papersOwn = text(paper.at("/unsupported-settings/compression-format"));
        if (papersOwn.isPresent()) {
            compression = Optional.of(
                    new Setting(PAPER + ", under unsupported-settings", "compression-format: ", papersOwn, "ZLIB"));
        }
        String current = compression
                .map(setting -> setting.value().toLowerCase(Locale.ROOT))
                .filter(Set.of("lz4", "none")::contains)
                .orElse("deflate");
        Setting sync = sync(kind, properties);
        return new Server(
                kind,
                dataVersion,
                cores,
                workers(kind, paper, cores),
                current,
                compression.filter(setting -> papersOwn.isEmpty() || dataVersion >= PAPER_LZ4_DATA_VERSION),
                // C2ME may ignore the setting, and its pool must not be cut down for a cost that it may not have.
                Boolean.parseBoolean(sync.value())
                        && kind != ServerKind.C2ME
                        && dataVersion >= SYNC_SETTING_DATA_VERSION,
                Optional.of(sync)
                        .filter(setting -> kind != ServerKind.C2ME && dataVersion >= SYNC_SETTING_DATA_VERSION));
    }

    private Setting workers(ServerKind kind, JsonNode paper, int cores) throws IOException {
        int pool = Server.defaultPool(kind, cores);
        return switch (kind) {
            case PAPER ->
                new Setting(
                        PAPER + ", under chunk-system",
                        "worker-threads: ",
                        text(paper.at("/chunk-system/worker-threads")).filter(value -> !value.matches("-\\d+|0")),
                        "about " + pool);
            case C2ME ->
                new Setting(
                        C2ME,
                        "globalExecutorParallelism = ",
                        text(tree(existing(C2ME), new TomlMapper()).path("globalExecutorParallelism"))
                                .filter(value -> !value.equals("default")),
                        "C2ME's own choice");
            case VANILLA -> flag(COMMAND, "max.bg.threads", String.valueOf(pool));
            case SINGLEPLAYER -> flag("the launcher's JVM arguments", "max.bg.threads", String.valueOf(pool));
        };
    }

    private Setting sync(ServerKind kind, Map<String, String> properties) throws IOException {
        return switch (kind) {
            case PAPER -> flag(COMMAND, "Paper.enable-sync-chunk-writes", "false");
            case VANILLA, C2ME ->
                new Setting(
                        "server.properties",
                        "sync-chunk-writes=",
                        Optional.ofNullable(properties.get("sync-chunk-writes")),
                        "true");
            case SINGLEPLAYER ->
                new Setting(
                        "options.txt",
                        "syncChunkWrites:",
                        lastMatch(existing("options.txt"), "^syncChunkWrites:(\\w+)"),
                        String.valueOf(WINDOWS));
        };
    }

    /** A system property, looked for in the start scripts that lie in the server's folder. */
    private Setting flag(String otherwise, String name, String fallback) throws IOException {
        String prefix = "-D" + name + "=";
        Map<String, String> byScript = new TreeMap<>();
        if (existing("server.properties").isPresent()) {
            try (Stream<Path> files = Files.list(folder.orElseThrow())) {
                for (Path script :
                        files.filter(file -> file.toString().matches(SCRIPTS)).toList()) {
                    lastMatch(
                                    Optional.of(script),
                                    "^(?!\\s*(?:::|(?i:@?rem\\s)))[^#\\r\\n]*" + Pattern.quote(prefix)
                                            + "[\"']?([^\\s\"')]+)")
                            .ifPresent(value -> byScript.put(String.valueOf(script.getFileName()), value));
                }
            }
        }
        Set<String> values = Set.copyOf(byScript.values());
        if (values.size() == 1 && values.stream().allMatch(value -> value.matches("\\w+"))) {
            return new Setting(
                    String.join(" or ", byScript.keySet()),
                    prefix,
                    values.stream().findAny(),
                    fallback);
        }
        if (!values.isEmpty()) {
            doubts.accept("The start scripts do not tell what " + prefix + " is " + byScript
                    + ", so the advice takes it to be unset.");
        }
        return new Setting(otherwise, prefix, Optional.empty(), fallback);
    }

    private static Optional<String> lastMatch(Optional<Path> file, String line) throws IOException {
        if (file.isEmpty() || !Files.isRegularFile(file.get()) || Files.size(file.get()) > LARGEST_SCRIPT_BYTES) {
            return Optional.empty();
        }
        return Pattern.compile(line, Pattern.MULTILINE)
                .matcher(textOf(file.get()))
                .results()
                .map(match -> match.group(1))
                .reduce((earlier, later) -> later);
    }

    private static JsonNode tree(Optional<Path> file, ObjectMapper format) throws IOException {
        try {
            return file.isPresent() ? format.readTree(textOf(file.get())) : format.missingNode();
        } catch (JsonProcessingException wrong) {
            throw new IOException(file.orElseThrow() + " cannot be read: " + wrong.getOriginalMessage(), wrong);
        }
    }

    private static String textOf(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
    }

    private static Optional<String> text(JsonNode node) {
        return node.isValueNode() && !node.isNull() ? Optional.of(node.asText()) : Optional.empty();
    }

    private Optional<Path> existing(String name) {
        return folder.map(top -> top.resolve(name)).filter(Files::isRegularFile);
    }
}
