package chunklab.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever names a check names one that exists. */
class CheckNamesTest {
    private static final Path ROOT = Path.of(System.getProperty("chunklab.root"));
    private static final String TESTS = textOf("properties/src/test/java", ".java");
    private static final List<String> CHECKS = found("void (\\w+)\\(", TESTS);

    private static String textOf(String folder, String suffix) {
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            StringBuilder text = new StringBuilder();
            for (Path file :
                    files.filter(file -> file.toString().endsWith(suffix)).toList()) {
                text.append(Files.readString(file));
            }
            return text.toString();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void eachSentenceThatIsWrittenOutIsTheNameOfATest() {
        Set<String> names = CHECKS.stream().map(Sentences::letters).collect(Collectors.toSet());
        assertThat(Sentences.WRITTEN_OUT.values().stream().filter(line -> !names.contains(Sentences.letters(line))))
                .as("lines of sentences.txt that name no test")
                .isEmpty();
    }

    @Test
    void theTableOfBehavioursNamesOnlyChecksThatExist() {
        List<String> named = found("`([a-z]\\w{11,})`(?=[ ,].*\\|\\R|\\R)", textOf("docs", "behaviours.md"));
        assertThat(named)
                .isNotEmpty()
                .filteredOn(name -> !CHECKS.contains(name))
                .isEmpty();
    }

    @Test
    void whatTheManualOrTheLibraryCallsAPropertyIsOne() {
        List<String> properties = found("@Property[^{;]*?void (\\w+)\\(", TESTS);
        List<String> called = found(
                "property(?:[\\s*]+is)?[\\s*]+(?:`|\\{@code[\\s*]+)(\\w+)",
                textOf("docs", ".md")
                        + textOf("impl/src/main/java", ".java")
                        + textOf("worlds/src/main/java", ".java"));
        assertThat(called)
                .isNotEmpty()
                .filteredOn(name -> CHECKS.contains(name) && !properties.contains(name))
                .isEmpty();
    }
}
