package chunklab.cli;

import static java.util.Objects.requireNonNull;

import chunklab.reports.Json;
import chunklab.reports.Page;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Results go to standard output, and progress to standard error. */
abstract class Subcommand implements Callable<Integer> {
    static final String EXAMPLE = "%nExample:%n  java -jar chunklab.jar ";

    @Spec
    CommandSpec spec;

    private @Nullable ProgressLines lines;

    /** Returns the exit code. */
    abstract int run(Progress progress) throws IOException;

    // Only JDK 22 to 24 have a console without a terminal, and then the bar is merely untidy.
    @SuppressWarnings("SystemConsoleNull")
    @Override
    public final Integer call() throws IOException {
        try (ProgressLines progress = new ProgressLines(spec.commandLine().getErr(), System.console() != null)) {
            lines = progress;
            return run(progress);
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
        clearProgress();
        spec.commandLine()
                .getErr()
                .println(printable("Report: " + file.toAbsolutePath().normalize()));
    }

    /** A name or a string from a chunk must not be able to steer the terminal. */
    static String printable(String text) {
        return text.replace("µ", "u").replace("±", "+/-").replaceAll("[\\p{Cc}\\p{Cs}]", "?");
    }
}
