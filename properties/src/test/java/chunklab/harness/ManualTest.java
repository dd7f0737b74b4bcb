package chunklab.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's programs run, and its links lead somewhere. */
class ManualTest {
    private static final Path DOCS = Path.of(System.getProperty("chunklab.root"), "docs");
    private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]+))?\\)");
    private static final Pattern EXAMPLE =
            Pattern.compile("```java\\R(.*?public class (\\w+).*?)```\\s+```text\\R(.*?)```", Pattern.DOTALL);

    @Test
    void theManualsExamplesCompileAndPrintWhatItSays(@TempDir Path folder) throws Exception {
        String manual = "";
        for (String page : List.of("library.md", "worlds.md", "repair.md")) {
            manual += Files.readString(DOCS.resolve(page));
        }
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        List<MatchResult> examples = EXAMPLE.matcher(manual).results().toList();
        assertThat(examples).isNotEmpty().hasSize(manual.split("```java", -1).length - 1);
        for (var example : examples) {
            Path source = Files.writeString(folder.resolve(example.group(2) + ".java"), example.group(1));
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
                    .isZero();
            Process java = new ProcessBuilder(Jvm.with(List.of("-cp", classPath), example.group(2)))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
                    .isEqualToNormalizingNewlines(example.group(3));
            assertThat(java.waitFor()).isZero();
        }
    }

    @Test
    void eachLinkOfTheManualLeadsToAFileAndAHeadingThatExist() throws IOException {
        List<Path> pages =
                new ArrayList<>(List.of(DOCS.resolveSibling("README.md"), DOCS.resolveSibling("CHANGELOG.md")));
        try (Stream<Path> files = Files.list(DOCS)) {
            files.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
        }
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            List<MatchResult> links =
                    LINK.matcher(Files.readString(page)).results().toList();
            assertThat(links).as("the links of " + page).isNotEmpty();
            for (MatchResult link : links) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchorsOf(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + " " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    /** As GitHub makes them from headings. */
    private static List<String> anchorsOf(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
