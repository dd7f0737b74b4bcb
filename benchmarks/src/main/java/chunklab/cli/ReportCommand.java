package chunklab.cli;

import chunklab.reports.OutputFile;
import chunklab.reports.Page;
import chunklab.reports.SavedRun;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Draws a report again from its data, or compares two runs.",
        footer = Subcommand.EXAMPLE + "report new/results.json --baseline old/results.json --out changes")
final class ReportCommand extends Subcommand {
    @Parameters(paramLabel = "RESULTS.json", description = "From tune, or what JMH writes with -rf json.")
    private Path results;

    @Option(names = "--baseline", paramLabel = "OLD.json", description = "An earlier run to compare with.")
    private @Nullable Path baseline;

    @Option(names = "--out", paramLabel = "DIR", description = "For index.html. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("chunklab-report");

    @Override
    int run(Progress progress) throws IOException {
        SavedRun run = SavedRun.read(results);
        Page page = baseline == null ? run.page() : run.page(SavedRun.read(baseline));
        page.writeTo(out.resolve("index.html"));
        copyFlameGraphs(run);
        page.warnings().forEach(warning -> print("Warning: " + warning));
        if (baseline != null) {
            page.sections().subList(0, 2).forEach(section -> print(section.question() + " " + section.answer()));
        }
        print("Report: " + out.resolve("index.html").toAbsolutePath().normalize());
        return Main.OK;
    }

    private void copyFlameGraphs(SavedRun run) throws IOException {
        for (String link : run.measurements().stream()
                .flatMap(one -> Stream.ofNullable(one.flameGraph()))
                .toList()) {
            if (Files.isRegularFile(results.resolveSibling(link))) {
                Files.createDirectories(out.resolve("flame"));
                OutputFile.write(out.resolve(link), Files.readAllBytes(results.resolveSibling(link)));
            }
        }
    }
}
