package chunklab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.crash.recording.Strace;
import chunklab.grid.ChunkPos;
import chunklab.nbt.Nbt;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A command takes over standard input and output, so a test of those runs in a process of its own. */
class CrashProgramTest {
    /** Cuts a region to nothing, and writes it again. */
    private static final String REWRITE = "cd \"$1\"/region; cp r.-1.0.mca copy; cat copy > r.-1.0.mca; ";

    @TempDir
    Path folder;

    /** Saves two chunks twice over, in the write mode that it is given. */
    static final class Saver {
        public static void main(String[] arguments) throws IOException {
            StorageOptions options = StorageOptions.defaults().with(WriteMode.valueOf(arguments[1]));
            try (RegionFile file = RegionFile.open(Path.of(arguments[0], "region", "r.0.0.mca"), options)) {
                for (int save = 0; save < 4; save++) {
                    file.write(
                            new ChunkPos(save % 2, 0),
                            Nbt.write(SmallWorlds.terrain(save % 2).putInt("save", save)));
                }
            }
        }

        private Saver() {}
    }

    private static List<String> chunklab(Object... arguments) {
        return java(Main.class, arguments);
    }

    private static List<String> java(Class<?> main, Object... arguments) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java"),
                                "--enable-native-access=ALL-UNNAMED",
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-cp",
                                System.getProperty("java.class.path"),
                                main.getName()),
                        Stream.of(arguments))
                .map(String::valueOf)
                .toList();
    }

    private Path world() {
        return folder.resolve("world");
    }

    private ProcessBuilder crash(List<String> command) throws IOException {
        Files.createDirectories(world());
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                                chunklab("crash", "--world", world(), "--json", "--quiet", "--out", folder, "--")
                                        .stream(),
                                command.stream())
                        .toList())
                .redirectOutput(folder.resolve("out").toFile());
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return builder;
    }

    private Process start(List<String> command) throws IOException {
        assumeTrue(Strace.isAvailable(), "needs strace");
        return crash(command).start();
    }

    private List<String> shell(String script) throws IOException {
        return List.of(
                "sh", "-c", script, "sh", Cli.world(world(), "full", false).toString());
    }

    /** In this process, so the command gets no input or output. */
    private Cli judge(List<String> command) throws IOException {
        assumeTrue(Strace.isAvailable(), "needs strace");
        return Cli.run(Stream.of(
                        List.of("crash", "--world", Files.createDirectories(world()), "--json", "--quiet", "--"),
                        List.of("sh", "-c", "exec \"$@\" </dev/null >/dev/null 2>&1", "sh"),
                        command)
                .flatMap(List::stream)
                .toArray());
    }

    private Cli finish(Process process) throws IOException, InterruptedException {
        String err = process.errorReader(UTF_8).lines().collect(Collectors.joining("\n"));
        return new Cli(process.waitFor(), Files.readString(folder.resolve("out")), err);
    }

    @ParameterizedTest
    @CsvSource({"BATCHED, 0", "SYNC, 0", "UNSYNCED, 1"})
    void ourOwnSystemCallsSurviveEveryKillAndWhenSyncedEveryPowerCut(String writes, int exit) throws Exception {
        JsonNode program =
                judge(java(Saver.class, world(), writes)).exits(exit).json().get("program");
        assertThat(program.at("/kill/states").asLong()).isPositive();
        assertThat(program.at("/kill/violations").asLong()).isZero();
        assertThat(program.at("/powerCut/exhaustive").asBoolean()).isTrue();
        assertThat(program.get("notDurableAtExit").asLong()).isZero();
    }

    @Test
    void soDoThoseOfGenerate() throws Exception {
        Cli run = judge(chunklab("generate", world(), "--radius", 0));
        assertThat(run.exits(0).json().at("/program/chunks").asLong()).isEqualTo(529);
    }

    @Test
    void soDoThoseOfOptimize() throws Exception {
        Cli.world(world(), "full", false);
        Cli run = judge(chunklab("optimize", world(), "--compression", "lz4", "--recreate"));
        assertThat(run.exits(0).json().at("/program/chunks").asLong()).isEqualTo(2);
    }

    @Test
    void inputAndOutputPassThroughAndACommandThatFailsIsStillJudged() throws Exception {
        Process process = start(shell(REWRITE + "read word; echo \"heard $word\"; exit 7"));
        process.getOutputStream().write("stop\n".getBytes(UTF_8));
        process.getOutputStream().close();
        Cli run = finish(process).exits(1);
        assertThat(run.err()).contains("heard stop", "failed with exit code 7");
        assertThat(run.json().at("/program/losses/0/outcome").asText()).isEqualTo("lost");
        assertThat(folder.resolve("index.html")).content(UTF_8).contains("cuts r.-1.0.mca to nothing");
    }

    @Test
    void aSignalStopsTheCommandAndWhatItDidIsJudged() throws Exception {
        Process process = start(shell(REWRITE + "echo waiting; read never"));
        BufferedReader err = process.errorReader(UTF_8);
        assertThat(err.readLine()).isEqualTo("waiting");
        process.toHandle().destroy();
        Cli run = finish(process).exits(1);
        assertThat(run.err()).contains("interrupted");
        assertThat(run.json().at("/program/interrupted").asBoolean()).isTrue();
    }

    @Test
    void aCommandThatWritesNoRegionGetsNoVerdict() throws Exception {
        judge(shell("exit 4")).isRefused("wrote no region file");
    }

    @Test
    void withoutStraceNothingRunsAndTheErrorSaysHowToGetIt() throws Exception {
        ProcessBuilder builder = crash(chunklab("generate", world(), "--radius", 0));
        builder.environment().put("PATH", folder.toString());
        finish(builder.start()).isRefused("apt install strace");
        assertThat(world()).isEmptyDirectory();
    }

    @Test
    void aWrongCallIsRefusedAndTheHelpWarnsThatTheCommandIsReal() {
        Cli.run("crash", "--world", folder).isRefused("-- COMMAND");
        Cli.run("crash", "--", "true").isRefused("--world DIR");
        Cli.run("crash", "--world", world(), "--", "true").isRefused("no such folder");
        assertThat(Cli.run("crash", "--help").out()).contains("really runs and really changes DIR");
    }
}
