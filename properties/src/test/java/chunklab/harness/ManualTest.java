package chunklab.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each program in the manual compiles, and prints what the manual says. */
class ManualTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("```java\\R(.*?public class (\\w+).*?)```\\s+```text\\R(.*?)```", Pattern.DOTALL);

    @Test
    void theManualsExamplesCompileAndPrintWhatItSays(@TempDir Path folder) throws Exception {
        String manual = "";
        for (String page : List.of("library.md", "worlds.md", "repair.md")) {
            manual += Files.readString(Path.of(System.getProperty("chunklab.root"), "docs", page));
        }
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        List<java.util.regex.MatchResult> examples =
                EXAMPLE.matcher(manual).results().toList();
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
}
