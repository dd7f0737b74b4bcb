package chunklab.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** A server's {@code server.properties}. */
public final class ServerProperties {
    private ServerProperties() {}

    /** Empty if the folder has none. */
    public static Map<String, String> read(Path serverFolder) throws IOException {
        Path file = serverFolder.resolve("server.properties");
        Properties properties = new Properties();
        if (Files.exists(file)) {
            try {
                // Editors on Windows put a byte order mark first.
                properties.load(new StringReader(new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "")));
            } catch (IllegalArgumentException badEscape) {
                throw new IOException(file + ": " + badEscape.getMessage(), badEscape);
            }
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toUnmodifiableMap(
                        key -> key, key -> properties.getProperty(key).strip()));
    }
}
