package chunklab.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.level.Level;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each program in the library's manual is compiled against the library alone, and prints what the manual says. */
class ManualTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("```java\\R(.*?public class (\\w+).*?)```\\s+```text\\R(.*?)```", Pattern.DOTALL);

    @Test
    void theManualsExamplesCompileAndPrintWhatItSays(@TempDir Path folder) throws Exception {
        String manual = Files.readString(Path.of(System.getProperty("chunklab.root"), "docs", "library.md"));
        StringJoiner classPath = new StringJoiner(File.pathSeparator).add(folder.toString());
        for (Class<?> inJar : List.of(
                Level.class,
                LongArrayList.class,
                Nullable.class,
                net.jpountz.lz4.LZ4Factory.class,
                com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor.class)) {
            classPath.add(Path.of(inJar.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        List<java.util.regex.MatchResult> examples =
                EXAMPLE.matcher(manual).results().toList();
        assertThat(examples).isNotEmpty().hasSize(manual.split("```java", -1).length - 1);
        for (var example : examples) {
            Path source = Files.writeString(folder.resolve(example.group(2) + ".java"), example.group(1));
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(null, null, null, "-proc:none", "-cp", classPath.toString(), source.toString()))
                    .isZero();
            Process java = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "--enable-native-access=ALL-UNNAMED",
                            "-cp",
                            classPath.toString(),
                            example.group(2))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
                    .isEqualToNormalizingNewlines(example.group(3));
            assertThat(java.waitFor()).isZero();
        }
    }
}
