package chunklab.reports;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;

/** The one way in which records become JSON. */
public final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    public static String pretty(Object value) {
        try {
            return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
        } catch (JsonProcessingException unwritable) {
            throw new IllegalArgumentException(unwritable);
        }
    }

    public static String compact(Object value) {
        return MAPPER.valueToTree(value).toString();
    }

    /** With no {@code <} in it, so that no string can end the script element that holds it. */
    static String forScript(Object value) {
        return compact(value).replace("<", "\\u003c");
    }
}
