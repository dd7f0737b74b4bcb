package chunklab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Real processes on a machine that runs out of something. */
@EnabledOnOs(OS.LINUX)
class ScarcityTest {
    @TempDir
    Path folder;

    /** Runs the command line after a shell command, which sets a limit or redirects output. */
    private static Cli after(String shell, Object... arguments) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of("sh", "-c", shell + "; exec \"$@\"", "sh", java));
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        Process process = builder.start();
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Cli(process.waitFor(), "", err);
    }

    @Test
    void aPageThatDoesNotFitIsNamedAndTheFormerOneStays() throws Exception {
        Path page = Files.writeString(folder.resolve("index.html"), "former");
        after("ulimit -f 64", "report", Cli.fixture("results-v1.json"), "--out", folder)
                .isRefused(page + ": ");
        assertThat(page).hasContent("former");
        assertThat(folder.toFile().list()).containsExactly("index.html");
    }

    @Test
    void resultsThatCannotBePrintedAreAFailure() throws Exception {
        after("exec >/dev/full", "inspect", Cli.world(folder, "full", false), "--json")
                .isRefused("standard output");
    }

    @Test
    void aReaderThatHasGoneIsNoErrorAndTheVerdictStands() throws Exception {
        // The shell opens the pipe for both reading and writing, and closes the reading end before Java starts.
        String noReader = "mkfifo \"%1$s\"; exec 3<>\"%1$s\" >\"%1$s\" 3<&-".formatted(folder.resolve("pipe"));
        Cli run = after(noReader, "inspect", Cli.world(folder.resolve("world"), "full", true), "--quiet");
        assertThat(run.err()).isEmpty();
        assertThat(run.exit()).isEqualTo(Main.FOUND);
    }

    @Test
    void generateInTooSmallAHeapEndsWithOneLine() throws Exception {
        Cli run = after("java=$1; shift; set -- \"$java\" -Xmx10m \"$@\"", "generate", folder, "--radius", 20);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err().lines().filter(line -> !line.startsWith("Generating")))
                .containsExactly("chunklab: out of memory; give java a larger heap, such as -Xmx2g");
    }

    @Test
    void anErrorIsOneLineThatNamesItsCause() {
        Callable<Integer> failing = () -> {
            throw new ExceptionInInitializerError(new IOException("Too many open files"));
        };
        CommandLine line = Main.commandLine().addSubcommand("fail", CommandSpec.wrapWithoutInspection(failing));
        StringWriter err = new StringWriter();
        new Cli(line.setErr(new PrintWriter(err, true)).execute("fail"), "", err.toString())
                .isRefused("Too many open files");
    }
}
