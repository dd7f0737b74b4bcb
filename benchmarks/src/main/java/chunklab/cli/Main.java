package chunklab.cli;

import static java.util.Objects.requireNonNull;

import chunklab.check.Registry;
import chunklab.disk.Disk;
import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.region.Compression;
import chunklab.region.WriteMode;
import chunklab.reports.Machine;
import chunklab.tune.ServerKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Exit 0 is success, 1 is damage or a violation found, and 2 is a wrong call or input that cannot be used. */
@Command(
        name = "chunklab",
        description = "Measures, simulates and checks Minecraft's chunk generation and region storage.",
        footer = {"%nExample:", "  java -jar chunklab.jar tune /srv/minecraft/world --quick"},
        subcommands = {
            TuneCommand.class,
            InspectCommand.class,
            OptimizeCommand.class,
            GenerateCommand.class,
            SimulateCommand.class,
            CalibrateCommand.class,
            CrashCommand.class,
            ReportCommand.class
        },
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpWidth = 100,
        versionProvider = Main.Version.class)
public final class Main {
    static final int OK = 0;
    static final int FOUND = 1;
    static final int UNUSABLE = 2;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Path.class, Arguments::path)
                .registerConverter(Pyramids.class, Arguments.explained(Registry::pyramids))
                .registerConverter(Scheduler.Factory.class, Arguments.explained(Registry::scheduler))
                .registerConverter(
                        Compression.class, Arguments.oneOf(Compression.DEFLATE, Compression.LZ4, Compression.NONE))
                .registerConverter(WriteMode.class, Arguments.oneOf(WriteMode.values()))
                .registerConverter(ServerKind.class, Arguments.oneOf(ServerKind.values()))
                .setParameterExceptionHandler(
                        (wrong, arguments) -> fail(wrong.getCommandLine(), wrong.getMessage() + " (--help says more)"))
                .setExecutionExceptionHandler((failure, command, parsed) -> fail(command, describe(failure)));
        return line.setExecutionStrategy(parsed -> {
            try {
                return new CommandLine.RunLast().execute(parsed);
            } catch (OutOfMemoryError full) {
                return fail(line, "out of memory; give java a larger heap, such as -Xmx2g");
            }
        });
    }

    static String describe(Throwable failure) {
        if (failure instanceof UncheckedIOException || failure instanceof CompletionException) {
            return describe(requireNonNull(failure.getCause()));
        }
        if (failure instanceof InvalidPathException) {
            return failure.getMessage() + "; a name with accents needs a UTF-8 locale, such as LC_ALL=C.UTF-8";
        }
        return failure instanceof IOException disk
                ? Disk.reason(disk)
                : failure instanceof IllegalArgumentException
                        ? String.valueOf(failure.getMessage())
                        : failure.toString();
    }

    private static int fail(CommandLine command, String problem) {
        command.getErr().println("chunklab: " + Subcommand.printable(problem.replaceAll("\\s*\\R\\s*", " ")));
        return UNUSABLE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"chunklab " + Machine.build()};
        }
    }
}
