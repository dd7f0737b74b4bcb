package chunklab.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A server's {@code server.properties}. */
public final class ServerProperties {
    private static final Pattern WORLD_CONTAINER =
            Pattern.compile("(?m)^[ \\t]+world-container:[ \\t]*([\"']?)([^\\s#].*?)\\1[ \\t]*(?:[ \\t]#.*)?$");

    private ServerProperties() {}

    /**
     * Where a server in this folder keeps its world: under its {@code level-name}, in the container that Bukkit may
     * name.
     */
    public static Path worldOf(Path serverFolder) throws IOException {
        Path bukkit = serverFolder.resolve("bukkit.yml");
        Matcher container = WORLD_CONTAINER.matcher(Files.isRegularFile(bukkit) ? textOf(bukkit) : "");
        return serverFolder
                .resolve(container.find() ? container.group(2) : "")
                .resolve(read(serverFolder).getOrDefault("level-name", "world"));
    }

    /** Empty if the folder has none. */
    public static Map<String, String> read(Path serverFolder) throws IOException {
        Path file = serverFolder.resolve("server.properties");
        Properties properties = new Properties();
        if (Files.exists(file)) {
            try {
                properties.load(new StringReader(textOf(file)));
            } catch (IllegalArgumentException badEscape) {
                throw new IOException(file + ": " + badEscape.getMessage(), badEscape);
            }
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toUnmodifiableMap(
                        key -> key, key -> properties.getProperty(key).strip()));
    }

    /** Editors on Windows put a byte order mark first. */
    private static String textOf(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
    }
}
