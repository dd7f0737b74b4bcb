package chunklab.worlds.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The variables that a compose file gives to one of its services. */
final class ComposeEnvironment {
    private ComposeEnvironment() {}

    /** Its own {@code environment} wins over its {@code env_file}s. */
    static Map<String, String> of(Path file, JsonNode service) {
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

    /** What the compose file itself may use. */
    static Map<String, String> dotEnv(Path file) {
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
