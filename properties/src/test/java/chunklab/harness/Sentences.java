package chunklab.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A test's name as the sentence that it proves. A name cannot hold a comma or an apostrophe, so a sentence that needs
 * one is written out in {@code sentences.txt}, where it is found by its letters and digits.
 */
final class Sentences {
    static final Map<String, String> WRITTEN_OUT = read();

    private static final Pattern ACRONYM = Pattern.compile("\\b(nbt|io|poi|dsync|jdk|json|jvm|api|lz 4)\\b");

    /** After these words, an s can only be a possessive. */
    private static final Pattern POSSESSIVE =
            Pattern.compile("\\b(another|bukkit|the game|the library|neighbour(?=s step)|(?:a|another|each) "
                    + "(?:chunk|file|folder|level|mod|neighbour|player|program|region|server|step|task|world))s\\b");

    private Sentences() {}

    static String of(String methodName) {
        String words = methodName
                .replaceAll("(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9A-Z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT)
                .replaceAll("(?<=\\d)_(?=\\d)", ".");
        words = POSSESSIVE
                .matcher(words)
                .replaceAll("$1's")
                .replace("bukkit", "Bukkit")
                .replace("lincheck", "Lincheck")
                .replace("on windows", "on Windows")
                .replace("java edition", "Java Edition")
                .replace("utf 8", "UTF-8")
                .replace("level dat ", "level.dat ");
        words = ACRONYM.matcher(words)
                .replaceAll(name -> name.group().replace(" ", "").toUpperCase(Locale.ROOT));
        return WRITTEN_OUT.getOrDefault(
                letters(methodName), Character.toUpperCase(words.charAt(0)) + words.substring(1) + ".");
    }

    /** A constant's name as words. */
    static String wordsOf(Enum<?> constant) {
        return POSSESSIVE
                .matcher(constant.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .replaceAll("$1's");
    }

    static String letters(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    private static Map<String, String> read() {
        try (InputStream in = Sentences.class.getResourceAsStream("sentences.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.contains("#"))
                    .map(String::strip)
                    .collect(Collectors.toMap(Sentences::letters, Function.identity()));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
