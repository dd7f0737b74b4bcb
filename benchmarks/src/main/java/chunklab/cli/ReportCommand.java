package chunklab.cli;

import chunklab.reports.jmh.CompressionSection;
import chunklab.reports.json.OutputFile;
import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.saved.Comparison;
import chunklab.reports.saved.SavedRun;
import chunklab.reports.saved.TimeChange;
import chunklab.reports.stats.Ratio;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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

    /**
     * @param ratio the time now over the baseline's; null if either is zero
     * @param low with {@code high}, the 95% interval on it; null if there were too few timings
     */
    record ChangeJson(
            String benchmark,
            Map<String, String> params,
            double baselineMicros,
            double micros,
            @Nullable Double ratio,
            @Nullable Double low,
            @Nullable Double high,
            boolean detectable) {
        static ChangeJson of(TimeChange change) {
            Ratio ratio = change.ratio();
            return new ChangeJson(
                    change.now().benchmark(),
                    change.now().params(),
                    change.old().micros(),
                    change.now().micros(),
                    Double.isFinite(ratio.value()) ? ratio.value() : null,
                    ratio.hasInterval() ? ratio.low() : null,
                    ratio.hasInterval() ? ratio.high() : null,
                    change.detectable());
        }
    }

    /** {@code changes} is null without a baseline, and {@code slower} without a limit. */
    record ReportJson(
            List<String> warnings,
            List<Answer> answers,
            @Nullable CompressionTable compressions,
            @Nullable List<ChangeJson> changes,
            @Nullable List<ChangeJson> slower,
            String report) {}

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "The results.json of tune, or any number of files that JMH wrote with -rf json.")
    private List<Path> files;

    @Option(names = "--baseline", paramLabel = "OLD.json", description = "An earlier run to compare with.")
    private @Nullable Path baseline;

    @Option(
            names = "--fail-if-slower",
            paramLabel = "PERCENT",
            description = "Exits 1 if a benchmark is detectably slower than in the baseline, by more than this.")
    private @Nullable String limit;

    @Option(names = "--out", paramLabel = "DIR", description = "For index.html. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("chunklab-report");

    @Override
    int run(Progress progress) throws IOException {
        SavedRun run = SavedRun.read(files);
        Comparison comparison = baseline == null ? null : new Comparison(SavedRun.read(baseline), run);
        SlowerGate gate = limit == null ? null : gate(limit, comparison);
        Page page = comparison == null ? run.page() : comparison.page();
        List<String> warnings = comparison == null ? page.warnings() : comparison.warnings();
        Path report = out.resolve("index.html").toAbsolutePath().normalize();
        page.writeTo(report);
        copyFlameGraphs(run);
        if (json) {
            printJson(new ReportJson(
                    warnings,
                    page.sections().stream()
                            .map(section -> new Answer(section.question(), section.answer()))
                            .toList(),
                    run.compressions().orElse(null),
                    comparison == null ? null : asJson(comparison.times().all()),
                    gate == null ? null : asJson(gate.failures()),
                    report.toString()));
        } else {
            if (comparison != null) {
                comparison.troubles().forEach(trouble -> print(trouble.headline() + " " + trouble.next()));
            }
            // Tune has already printed its own answers.
            printAnswers(
                    comparison != null ? comparison.sections() : run.tuning().isPresent() ? List.of() : page.sections(),
                    run);
            warnings.forEach(warning -> print("Warning: " + warning));
            if (gate != null) {
                gate.lines().forEach(this::print);
            }
            print("Report: " + report);
        }
        return gate == null || gate.failures().isEmpty() ? Main.OK : Main.FOUND;
    }

    private static SlowerGate gate(String percent, @Nullable Comparison comparison) {
        if (!percent.matches("\\d*\\.?\\d+%?")) {
            throw new IllegalArgumentException("--fail-if-slower takes a percentage, such as 10, and not " + percent);
        }
        if (comparison == null) {
            throw new IllegalArgumentException("--fail-if-slower needs a --baseline to compare with");
        }
        return new SlowerGate(Double.parseDouble(percent.replace("%", "")), comparison.times());
    }

    private static List<ChangeJson> asJson(List<TimeChange> changes) {
        return changes.stream().map(ChangeJson::of).toList();
    }

    private void printAnswers(List<Section> sections, SavedRun run) {
        for (Section section : sections) {
            print(section.question());
            section.answer().lines().forEach(line -> print("  " + line));
            if (section.question().equals(CompressionSection.QUESTION)) {
                CompressionText.lines(run.compressions().orElseThrow()).forEach(line -> print("    " + line));
            }
        }
    }

    /** Only tune's results have any, and those come alone. */
    private void copyFlameGraphs(SavedRun run) throws IOException {
        for (String link : run.measurements().stream()
                .flatMap(one -> Stream.ofNullable(one.flameGraph()))
                .toList()) {
            Path graph = files.get(0).resolveSibling(link);
            if (Files.isRegularFile(graph)) {
                Files.createDirectories(out.resolve("flame"));
                OutputFile.write(out.resolve(link), Files.readAllBytes(graph));
            }
        }
    }
}
