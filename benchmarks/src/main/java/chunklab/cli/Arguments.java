package chunklab.cli;

import chunklab.check.Registry;
import chunklab.pyramid.Pyramids;
import chunklab.region.Compression;
import chunklab.reports.records.ObservedRun;
import chunklab.tune.model.CostProfile;
import chunklab.tune.server.GameVersion;
import chunklab.tune.server.ServerKind;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** A plug-in's name, or any version of the game, which stands for the nearest pipeline that is modelled. */
    static Pyramids pyramids(String text) {
        return GameVersion.named(text, GameVersion.Source.GIVEN)
                .filter(version ->
                        Registry.pyramids().stream().noneMatch(one -> one.name().equals(text)))
                .map(GameVersion::pyramids)
                .orElseGet(() -> Registry.pyramids(text));
    }

    static ServerKind serverKind(String text) {
        return ServerKind.named(text)
                .orElseThrow(() -> new TypeConversionException(
                        "\"" + text + "\" is not one of " + String.join(", ", ServerKind.allNames())));
    }

    /** Paper and many tools call deflate zlib. */
    static Compression compression(String text) throws Exception {
        return text.equalsIgnoreCase("zlib")
                ? Compression.DEFLATE
                : oneOf(Compression.DEFLATE, Compression.LZ4, Compression.NONE).convert(text);
    }

    static ObservedRun observedRun(String text) {
        Matcher parts = Pattern.compile("([1-9]\\d{0,3}):(\\d{1,5}(?:\\.\\d+|,\\d{1,2})?)")
                .matcher(text.strip());
        double rate = parts.matches() ? Double.parseDouble(parts.group(2).replace(',', '.')) : 0;
        if (rate < 0.1) {
            throw new TypeConversionException(
                    "\"" + text + "\" is not a number of workers and their chunks a second, such as 4:62");
        }
        return ObservedRun.given(Integer.parseInt(parts.group(1)), rate);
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
