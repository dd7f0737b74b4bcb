package chunklab.cli;

import chunklab.model.CostProfile;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Turns words into values, and says plainly why one will not do. */
final class Arguments {
    private Arguments() {}

    static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException wrong) {
            throw new TypeConversionException(Main.describe(wrong));
        }
    }

    static <T> ITypeConverter<T> explained(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException wrong) {
                throw new TypeConversionException(String.valueOf(wrong.getMessage()));
            }
        };
    }

    @SafeVarargs
    static <T extends Enum<T>> ITypeConverter<T> oneOf(T... choices) {
        Map<String, T> byWord = new LinkedHashMap<>();
        for (T choice : choices) {
            byWord.put(choice.name().toLowerCase(Locale.ROOT), choice);
        }
        return text -> Optional.ofNullable(byWord.get(text.toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> new TypeConversionException(
                        "\"" + text + "\" is not one of " + String.join(", ", byWord.keySet())));
    }

    static int inRange(String flag, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(flag + " is from " + least + " to " + most + ", not " + value);
        }
        return value;
    }

    static CostProfile costs(@Nullable Path file) throws IOException {
        return file == null ? CostProfile.builtIn() : CostProfile.read(file);
    }
}
