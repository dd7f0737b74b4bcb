package chunklab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import chunklab.check.Registry;
import chunklab.disk.Disk;
import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.region.Compression;
import chunklab.region.WriteMode;
import chunklab.reports.records.Machine;
import chunklab.reports.records.ObservedRun;
import chunklab.tune.model.Order;
import chunklab.tune.server.ServerKind;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Exit 0 is success, 1 is damage or a violation found, and 2 is a wrong call, unusable input or any other failure. */
@Command(
        name = "chunklab",
        description = "Measures, simulates and checks Minecraft's chunk generation and region storage.",
        footer = {"%nExample:", "  java -jar chunklab.jar tune /srv/minecraft/world --quick"},
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpWidth = 100,
        versionProvider = Main.Version.class)
public final class Main {
    static final int OK = 0;
    static final int FOUND = 1;
    static final int UNUSABLE = 2;

    private static final List<Class<?>> COMMANDS = List.of(
            TuneCommand.class,
            InspectCommand.class,
            RepairCommand.class,
            OptimizeCommand.class,
            GenerateCommand.class,
            SimulateCommand.class,
            CalibrateCommand.class,
            ConformCommand.class,
            CrashCommand.class,
            ReportCommand.class,
            HelpCommand.class);

    private static final String OUT_OF_MEMORY = "out of memory; give java a larger heap, such as -Xmx2g";

    /** Made in advance, for when there is no memory left to make it. */
    private static final byte[] OUT_OF_MEMORY_LINE = (lineFor(OUT_OF_MEMORY) + System.lineSeparator()).getBytes(UTF_8);

    /** The first failure speaks for all. Guarded by the class. */
    private static boolean reported;

    private Main() {}

    public static void main(String[] arguments) {
        // Left to the JVM, a failure would be a stack trace and exit 1, which here means damage.
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> exitFor(failure));
        // What exitFor uses takes memory to load, so these two calls, which do nothing else, load it now.
        System.err.flush();
        Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
        int exit = commandLine(arguments).execute(arguments);
        if (exit != UNUSABLE && System.out.checkError() && printsToAFile()) {
            exitFor(new IOException("standard output could not be written, as on a full disk"));
        }
        System.exit(exit);
    }

    /** A pipe has no position. Writing to one fails only when its reader, such as {@code head}, has had enough. */
    private static boolean printsToAFile() {
        try {
            return new FileOutputStream(FileDescriptor.out).getChannel().position() >= 0;
        } catch (IOException pipe) {
            return false;
        }
    }

    /** Halts, because this may be a shutdown hook's thread, and even if there is no memory left to say why. */
    private static synchronized void exitFor(Throwable failure) {
        try {
            if (!reported) {
                System.err.println(lineFor(describe(failure)));
            }
        } catch (Throwable noMemory) {
            System.err.write(OUT_OF_MEMORY_LINE, 0, OUT_OF_MEMORY_LINE.length);
            System.err.flush();
        } finally {
            Runtime.getRuntime().halt(UNUSABLE);
        }
    }

    /** Picocli is slow to read a command's flags, so a call that names its command gets only that one. Help needs all. */
    private static List<Class<?>> commandsFor(String... call) {
        for (Class<?> command : COMMANDS) {
            if (call.length > 0
                    && command != HelpCommand.class
                    && command.getAnnotation(Command.class).name().equals(call[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    static CommandLine commandLine(String... call) {
        CommandLine line = new CommandLine(new Main());
        commandsFor(call).forEach(line::addSubcommand);
        line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Path.class, Arguments::path)
                .registerConverter(Pyramids.class, Arguments.explained(Arguments::pyramids))
                .registerConverter(Scheduler.Factory.class, Arguments.explained(Registry::scheduler))
                .registerConverter(Compression.class, Arguments::compression)
                .registerConverter(WriteMode.class, Arguments.oneOf(WriteMode.values()))
                .registerConverter(ServerKind.class, Arguments::serverKind)
                .registerConverter(ObservedRun.class, Arguments::observedRun)
                .registerConverter(Order.class, Arguments.oneOf(Order.values()))
                .setParameterExceptionHandler(
                        (wrong, arguments) -> fail(wrong.getCommandLine(), WrongCall.explain(wrong)))
                .setExecutionExceptionHandler((failure, command, parsed) -> fail(command, describe(failure)));
        return line.setExecutionStrategy(parsed -> {
            try {
                return new CommandLine.RunLast().execute(parsed);
            } catch (Error failure) {
                return fail(line, describe(failure));
            }
        });
    }

    static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null
                && (failure instanceof UncheckedIOException
                        || failure instanceof CompletionException
                        || failure instanceof Error
                        || cause instanceof OutOfMemoryError)) {
            return describe(cause);
        }
        if (failure instanceof OutOfMemoryError) {
            return OUT_OF_MEMORY;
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

    private static synchronized int fail(CommandLine command, String problem) {
        command.getErr().println(lineFor(problem));
        reported = true;
        return UNUSABLE;
    }

    private static String lineFor(String problem) {
        return "chunklab: " + Subcommand.oneLine(problem);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"chunklab " + Machine.build()};
        }
    }
}
