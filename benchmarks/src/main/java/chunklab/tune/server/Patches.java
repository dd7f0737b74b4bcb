package chunklab.tune.server;

import chunklab.worlds.server.Compose;
import chunklab.worlds.server.ConfigFiles;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The JSON patches that a container applies to the server's files at each start. A key that is patched must be changed in
 * its patch, or the change is undone. It adds to {@code doubts}.
 */
record Patches(Compose compose, Path serverFolder, Set<String> doubts) {
    private static final String VARIABLE = "PATCH_DEFINITIONS";

    /** The last patch wins. */
    Optional<Setting> of(Key key) {
        return files().stream().flatMap(file -> in(file, key)).reduce((earlier, later) -> later);
    }

    private List<Path> files() {
        Optional<Path> found =
                compose.variable(VARIABLE).flatMap(compose::outside).filter(Files::exists);
        if (found.isEmpty() && compose.variable(VARIABLE).isPresent()) {
            doubts.add("The patches of " + VARIABLE + " in " + compose.shownAs()
                    + " were not found. Where they set a key, change it there, or the next start undoes the change.");
        }
        return found.stream()
                .flatMap(path -> Files.isDirectory(path)
                        ? ConfigFiles.list(path).stream()
                                .filter(file -> file.toString().endsWith(".json"))
                        : Stream.of(path))
                .toList();
    }

    private Stream<Setting> in(Path file, Key key) {
        JsonNode json = read(file);
        return (json.has("patches") ? json.get("patches").valueStream() : Stream.of(json))
                .filter(patch -> ("/" + patch.path("file").asText()).endsWith("/" + key.file()))
                .flatMap(patch -> patch.path("ops").valueStream())
                .flatMap(JsonNode::valueStream)
                .filter(operation -> keyOf(operation).equals(key.name()))
                .map(operation -> new Setting(
                        ConfigFiles.nameOf(file, serverFolder),
                        "in the patch of " + key.name(),
                        key.name().substring(key.name().lastIndexOf('.') + 1),
                        ConfigFiles.scalar(operation.path("value")).map(compose::expand),
                        value -> "\"value\": " + (value.matches("-?\\d+|true|false") ? value : '"' + value + '"')));
    }

    /** From a path such as {@code $.a.b} or {@code $['a']['b']}. An operation that adds a key gives that apart. */
    private static String keyOf(JsonNode operation) {
        String path =
                operation.path("path").asText() + "." + operation.path("key").asText();
        return path.replaceAll("[$.\\[\\]'\"]+", ".").replaceAll("^\\.|\\.$", "");
    }

    private static JsonNode read(Path file) {
        try {
            return new ObjectMapper().readTree(ConfigFiles.text(file));
        } catch (JsonProcessingException wrong) {
            throw ConfigFiles.unreadable(file, wrong.getOriginalMessage(), wrong);
        }
    }
}
