package chunklab.cli;

import chunklab.reports.json.OutputFile;
import chunklab.reports.page.Page;
import chunklab.reports.saved.Comparison;
import chunklab.reports.saved.SavedRun;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Draws a page from the results of tune or of JMH, or compares two runs.",
        footer = Subcommand.EXAMPLE + "report new/results.json --baseline old/results.json --out changes")
final class ReportCommand extends Subcommand {
    record Answer(String question, String answer) {}

    /** {@code changes} is null without a baseline. */
    record Output(
            List<String> warnings,
            List<Answer> answers,
            @Nullable List<Comparison.Change> changes,
            String report) {}

    @Parameters(paramLabel = "RESULTS.json", description = "From tune, or what JMH writes with -rf json.")
    private Path results;

    @Option(names = "--baseline", paramLabel = "OLD.json", description = "An earlier run to compare with.")
    private @Nullable Path baseline;

    @Option(names = "--out", paramLabel = "DIR", description = "For index.html. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("chunklab-report");

    @Override
    int run(Progress progress) throws IOException {
        SavedRun run = SavedRun.read(results);
        SavedRun before = baseline == null ? null : SavedRun.read(baseline);
        Page page = before == null ? run.page() : run.page(before);
        Path report = out.resolve("index.html");
        page.writeTo(report);
        copyFlameGraphs(run);
        Output output = new Output(
                page.warnings(),
                page.sections().stream()
                        .map(section -> new Answer(section.question(), section.answer()))
                        .toList(),
                before == null ? null : new Comparison(before, run).changes(),
                report.toAbsolutePath().normalize().toString());
        if (json) {
            printJson(output);
            return Main.OK;
        }
        output.warnings.forEach(warning -> print("Warning: " + warning));
        // A comparison opens with its result and its conditions. Tune has already printed its own answers.
        int shown = before != null ? 2 : run.tuning().isPresent() ? 0 : output.answers.size();
        for (Answer one : output.answers.subList(0, shown)) {
            print(one.question);
            one.answer.lines().forEach(line -> print("  " + line));
        }
        print("Report: " + output.report);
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
