package chunklab.cli;

import static java.util.Objects.requireNonNull;

import chunklab.reports.json.Json;
import chunklab.reports.page.Page;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command with a result, which goes to standard output. Progress goes to standard error. */
abstract class Subcommand implements Callable<Integer> {
    static final String EXAMPLE = "%nExample:%n  java -jar chunklab.jar ";

    @Spec
    CommandSpec spec;

    @Option(names = "--json", order = 100, description = "Prints the result as one JSON object.")
    boolean json;

    @Option(names = "--quiet", order = 101, description = "Shows no progress. Warnings and errors are still shown.")
    private boolean quiet;

    private @Nullable ProgressLines lines;

    /** Returns the exit code. */
    abstract int run(Progress progress) throws IOException;

    // Only JDK 22 to 24 have a console without a terminal, and then the bar is merely untidy.
    @SuppressWarnings("SystemConsoleNull")
    @Override
    public final Integer call() throws IOException {
        try (ProgressLines progress = new ProgressLines(spec.commandLine().getErr(), System.console() != null);
                LibraryWarnings warnings = new LibraryWarnings(line -> progress.interrupt(oneLine(line)))) {
            lines = progress;
            return run(quiet ? (phase, done, total) -> {} : progress);
        }
    }

    /** Takes the bar off the terminal, before anything else is written there. */
    final void clearProgress() {
        requireNonNull(lines).close();
    }

    final void print(String line) {
        clearProgress();
        spec.commandLine().getOut().println(printable(line));
    }

    /** In ASCII, so that it is the same JSON whatever the terminal's encoding. */
    final void printJson(Object value) throws IOException {
        clearProgress();
        Json.write(value, spec.commandLine().getOut());
        spec.commandLine().getOut().println();
    }

    final void writePage(Page page, Path folder) throws IOException {
        Path file = folder.resolve("index.html");
        page.writeTo(file);
        if (!quiet) {
            requireNonNull(lines)
                    .interrupt(printable("Report: " + file.toAbsolutePath().normalize()));
        }
    }

    static String oneLine(String text) {
        return printable(text.replaceAll("\\s*\\R\\s*", " "));
    }

    /** A name or a string from a chunk must not be able to steer the terminal. Timings come out in ASCII. */
    static String printable(String text) {
        return text.replaceAll("(?<=[\\d?]) µs\\b", " us")
                .replaceAll("(?<=\\d) ± (?=[\\d?])", " +/- ")
                .replaceAll("[\\p{Cc}\\p{Cs}]", "?");
    }
}
