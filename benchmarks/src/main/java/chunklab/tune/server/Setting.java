package chunklab.tune.server;

import chunklab.reports.records.Advice;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one server has written for a {@link Key}, and where a new value will last.
 *
 * @param file null if it is not among the server's files, as with a hosting panel's flags
 * @param place where in the file, in words
 * @param line makes what to paste from a value
 */
record Setting(@Nullable String file, String place, String key, Optional<String> written, UnaryOperator<String> line) {
    Optional<Integer> number(int least, int most) {
        return written.filter(text -> text.matches("[+-]?\\d{1,9}"))
                .map(Integer::valueOf)
                .filter(value -> least <= value && value <= most);
    }

    String source() {
        return key + " in " + (file == null ? place : file);
    }

    Advice.Change to(Object value) {
        return to(value, written.orElse("not set"));
    }

    /** Where what is written leaves the number to the server, this also says what that came to. */
    Advice.Change replacing(Object inEffect, Object value) {
        return written.filter(text -> !text.matches("-1|0|default")).isPresent()
                ? to(value)
                : to(value, (written.isPresent() ? "automatic" : "not set") + ", which is " + inEffect + " here");
    }

    private Advice.Change to(Object value, String current) {
        String text = value.toString();
        return new Advice.Change(file, place, key, written.orElse(null), text, current, line.apply(text));
    }
}
