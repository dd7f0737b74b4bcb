package chunklab.reports.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The one way in which records become JSON. It is ASCII, so a lone surrogate survives and no encoding matters. */
public final class Json {
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private Json() {}

    public static void write(Object value, Writer out) throws IOException {
        MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, value);
    }

    /** Indented, and whole or not at all. */
    public static void write(Object value, Path file) throws IOException {
        OutputFile.write(file, MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value));
    }

    public static String compact(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException unwritable) {
            throw new IllegalArgumentException(unwritable);
        }
    }

    public static <T> T read(Path file, Class<T> type) throws IOException {
        return MAPPER.readValue(Files.readAllBytes(file), type);
    }

    /** Jackson's words, without its advice to programmers. */
    public static String problem(JsonProcessingException wrong) {
        return wrong.getOriginalMessage()
                .replaceFirst("(?s)( \\(index | \\(class | \\(set |: enable `|: maybe a ).*", "")
                .replace("creator property", "key");
    }

    /** With no {@code <} in it, so that no string can end the script element that holds it. */
    public static String forScript(Object value) {
        return compact(value).replace("<", "\\u003c");
    }
}
