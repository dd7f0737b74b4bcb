package chunklab.worlds.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import chunklab.Internal;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads the small text files of a server. One that is missing is empty, and a failure is an UncheckedIOException. */
@Internal
public final class ConfigFiles {
    static final int LARGEST_BYTES = 1 << 20;

    private ConfigFiles() {}

    public static String text(Path file) {
        try {
            if (!Files.isRegularFile(file)) {
                return "";
            } else if (Files.size(file) > LARGEST_BYTES) {
                throw new IOException(file + " is larger than the limit of 1 MiB");
            }
            return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** Through SnakeYAML itself, since Jackson's reader leaves anchors unresolved, and compose files use them. */
    public static JsonNode yaml(Path file) {
        try {
            Object document = new Yaml(new SafeConstructor(new LoaderOptions())).load(text(file));
            return document == null ? MissingNode.getInstance() : new ObjectMapper().valueToTree(document);
        } catch (MarkedYAMLException wrong) {
            // Its whole message quotes the file, which may name players.
            throw unreadable(
                    file,
                    wrong.getProblem() + ", in line " + (wrong.getProblemMark().getLine() + 1),
                    wrong);
        } catch (YAMLException | IllegalArgumentException wrong) {
            throw unreadable(file, String.valueOf(wrong.getMessage()), wrong);
        }
    }

    public static Optional<String> scalar(JsonNode node) {
        return node.isValueNode() && !node.isNull() ? Optional.of(node.asText()) : Optional.empty();
    }

    /** Relative to the server's folder, with forward slashes on every system. */
    public static String nameOf(Path file, Path server) {
        return server.relativize(file).toString().replace(File.separatorChar, '/');
    }

    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    public static UncheckedIOException unreadable(Path file, String problem, Exception cause) {
        return new UncheckedIOException(new IOException(file + " cannot be read: " + problem, cause));
    }
}
