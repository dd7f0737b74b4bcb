package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.tune.Progress;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** What every command does alike. A new command is held to it by being added to {@link Main}. */
class HabitsTest {
    @TempDir
    Path folder;

    static Set<String> commands() {
        return Main.commandLine().getSubcommands().keySet();
    }

    static Stream<String> commandsWithAResult() {
        return commands().stream().filter(command -> !command.equals("help"));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpExplainsItWithAnExampleThatParses(String command) {
        String help = Cli.run("help", command).exits(0).out();
        assertThat(help).isEqualTo(Cli.run(command, "--help").exits(0).out());
        assertThat(Cli.run("help").exits(0).out()).containsPattern("(?m)^  " + command + " ");
        String example = help.substring(help.indexOf("chunklab.jar " + command) + "chunklab.jar ".length());
        assertThat(Main.commandLine()
                        .parseArgs(example.strip().split("\\s+", -1))
                        .hasSubcommand())
                .isTrue();
        assertThat(help).doesNotContainPattern(PastingTest.CUT_BY_POWERSHELL);
    }

    @ParameterizedTest
    @MethodSource("commandsWithAResult")
    void withJsonAndQuietItPrintsOneObjectAndNothingElse(String command) throws IOException {
        Cli run = Cli.run(Stream.concat(Stream.of(command, "--json", "--quiet"), smallJob(command).stream())
                        .toArray())
                .exits(0);
        assertThat(run.err()).isEmpty();
        assertThat(new ObjectMapper()
                        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .readValue(run.out(), ObjectNode.class))
                .isNotEmpty();
    }

    private List<Object> smallJob(String command) throws IOException {
        Path world = Cli.world(folder.resolve("world"), "minecraft:full", false);
        Path out = folder.resolve("out");
        return switch (command) {
            case "tune" -> List.of(world, "--dry-run");
            case "inspect" -> List.of(world, "--out", out);
            case "repair" -> List.of(world);
            case "optimize" -> List.of(world, "--recreate");
            case "generate" -> List.of(out, "--radius", 0);
            case "simulate" -> List.of("--side", 2, "--workers", 1);
            case "calibrate" -> List.of(TuneCommandTest.paper(folder), "--out", out);
            case "crash" -> List.of("--writes", "sync", "--replay", "POPULATED/SMALL.0.WAIT@NONE.0@KILL.1.0");
            case "conform" ->
                List.of(
                        "--only",
                        "read/zlib",
                        "--",
                        "sh",
                        "-c",
                        "read hello; echo ok; while read line; do echo error; done");
            case "report" -> List.of(Cli.fixture("results-v1.json"), "--out", out);
            default -> throw new AssertionError("give " + command + " a small job here");
        };
    }

    @ParameterizedTest
    @MethodSource("commands")
    void twoSwappedLettersInItsNameOrInAnyFlagGetTheRightSuggestion(String command) {
        Cli.run(swapped(command)).isRefused("did you mean " + command + "?");
        Cli.run("help", swapped(command)).isRefused("did you mean " + command + "?");
        CommandLine line = Main.commandLine().getSubcommands().get(command);
        for (String flag : line.getCommandSpec().optionsMap().keySet()) {
            if (flag.startsWith("--")) {
                Cli.run(command, "--" + swapped(flag.substring(2))).isRefused("did you mean " + flag + "?");
            }
        }
    }

    private static String swapped(String word) {
        return "" + word.charAt(1) + word.charAt(0) + word.substring(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            optimise world          | did you mean optimize?
            sim                     | did you mean simulate?
            backup                  | no command "backup"; choose from tune, inspect
            inspect world -json     | did you mean --json?
            generate x --raduis=3   | generate has no flag --raduis; did you mean --radius?
            repair world --dryrun   | did you mean --dry-run?
            inspect world --force   | inspect has no flag --force (--help says more)
            --quiet inspect world   | --quiet goes after the command
            inspect one two         | 'two'
            """)
    void aSuggestionIsMadeOnlyWhenSomethingIsNear(String call, String answer) {
        Cli.run((Object[]) call.split(" ", -1)).isRefused(answer);
    }

    @CommandLine.Command(name = "noisy")
    static final class Noisy extends Subcommand {
        @Override
        int run(Progress progress) {
            progress.show("Working", 0, 0);
            System.getLogger("chunklab").log(System.Logger.Level.WARNING, "{0} cannot\nbe synced", "5 µ's\u001b");
            return Main.OK;
        }
    }

    @Test
    void aWarningOfTheLibraryIsOnePlainLineEvenWhenQuiet() {
        StringWriter err = new StringWriter();
        new CommandLine(new Noisy()).setErr(new PrintWriter(err, true)).execute("--quiet");
        assertThat(err.toString().lines()).containsExactly("Warning: 5 µ's? cannot be synced");
    }
}
