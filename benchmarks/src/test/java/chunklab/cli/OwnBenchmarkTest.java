package chunklab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnBenchmarkTest {
    @Test
    void theManualsBenchmarkCompilesOutsideThisProjectRunsOnAWorldAndIsReportedWithItsSizes(@TempDir Path folder)
            throws Exception {
        String manual = Files.readString(Path.of(System.getProperty("chunklab.root"), "docs", "extending.md"));
        Path source = Files.writeString(
                folder.resolve("Levels.java"), manual.split("```java", 2)[1].split("```", 2)[0]);
        Path classes = Files.createDirectory(folder.resolve("classes"));
        String classPath = classes + File.pathSeparator + System.getProperty("java.class.path");
        String[] javac = {
            "-processor",
            "org.openjdk.jmh.generators.BenchmarkProcessor",
            "-cp",
            classPath,
            "-d",
            "" + classes,
            "" + source
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac))
                .isZero();

        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                "-Dchunklab.world=" + Cli.world(folder.resolve("world"), "minecraft:full", false)));
        command.addAll(
                List.of("-Djmh.ignoreLock=true org.openjdk.jmh.Main Levels -rf json -foe true -f 0 -wi 0 -i 2 -r 10ms"
                        .split(" ", -1)));
        Process jmh = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(jmh.getInputStream().readAllBytes(), UTF_8);
        assertThat(jmh.waitFor()).as(output).isZero();

        assertThat(Cli.run("report", folder.resolve("jmh-result.json"), "--out", folder)
                        .exits(0)
                        .out())
                .contains("Levels.compress", "deflate-fastest changes a chunk's size on disk by +0.0%");
        // Each of this world's tiny chunks takes one sector, and the sample generator's take more.
        assertThat(folder.resolve("index.html")).content(UTF_8).contains(">4.1 KB<");
    }
}
