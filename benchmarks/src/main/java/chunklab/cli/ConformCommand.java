package chunklab.cli;

import chunklab.conform.Conformance;
import chunklab.conform.KitOptions;
import chunklab.conform.KnownFailures;
import chunklab.reports.conform.ConformancePage;
import chunklab.reports.records.CheckResult;
import chunklab.reports.records.CheckVerdict;
import chunklab.reports.records.ConformanceReport;
import chunklab.reports.text.Shell;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "conform",
        description = {
            "Checks anyone's region code, in any language. Exits 1 if a check fails; a gap is no failure.",
            "",
            "COMMAND is a driver: it reads one request a line, and answers each with one line.",
            "  hello            ok, then any of: write delete kill-safe durable",
            "  open DIR         ok",
            "  read X Z         ok NBT, or absent (NBT is uncompressed, in Base64)",
            "  write X Z NBT    ok",
            "  delete X Z       ok",
            "  flush            ok",
            "  close            ok",
            "Any request may get: error TEXT. Crashes are checked only on Linux with strace."
        },
        showEndOfOptionsDelimiterInUsageHelp = true,
        footer = Subcommand.EXAMPLE + "conform -- node my-driver.js")
final class ConformCommand extends Subcommand {
    private static final int MOST_IDS_IN_A_LINE = 4;

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The driver and its arguments, after --.")
    private List<String> command;

    @Option(
            names = "--only",
            paramLabel = "GLOB",
            split = ",",
            description = "Runs only these checks, such as read/lz4, \"write/*\" or \"*sidecar*\". May be repeated.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--known",
            paramLabel = "FILE",
            description = "Failures to accept: one id or glob a line, and comments after #.")
    private @Nullable Path known;

    @Option(names = "--seed", paramLabel = "N", description = "Of the chunks and requests. Default: ${DEFAULT-VALUE}.")
    private long seed = KitOptions.SEED;

    @Option(
            names = "--tries",
            paramLabel = "N",
            description = "Sequences in each random check. Default: ${DEFAULT-VALUE}.")
    private int tries = KitOptions.TRIES;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "When a small request counts as a hang. Large ones get longer. Default: ${DEFAULT-VALUE}.")
    private int timeout = KitOptions.TIMEOUT_SECONDS;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Also writes a page there, and keeps the files of failures there.")
    private @Nullable Path out;

    @Override
    int run(Progress progress) throws IOException {
        KitOptions options = new KitOptions(
                only,
                known == null ? KnownFailures.NONE : KnownFailures.read(known),
                seed,
                tries,
                Duration.ofSeconds(timeout),
                out == null ? null : Files.createDirectories(out).resolve("failures"));
        ConformanceReport report;
        progress.show("Starting the driver", 0, 0);
        try (Conformance kit = Conformance.ofProcess(command, options, ConformCommand::lineFor)) {
            report = kit.run(progress::show);
        }
        if (json) {
            printJson(report);
        } else {
            describe(report);
        }
        if (out != null) {
            Map<String, String> setup = CrashCommand.setup(seed);
            setup.put("Driver", Shell.line(command));
            writePage(ConformancePage.of(report, setup), out);
        }
        return report.hasNewFailure() ? Main.FOUND : Main.OK;
    }

    private static String lineFor(List<String> arguments) {
        return Shell.chunklab(
                Stream.concat(Stream.of("conform"), arguments.stream()).toList());
    }

    /** The failures come last, since that is the end of a log that gets read. */
    private void describe(ConformanceReport report) {
        print(report.claimed());
        for (CheckVerdict verdict : List.of(CheckVerdict.GAP, CheckVerdict.NOT_RUN)) {
            report.with(verdict).stream()
                    .collect(Collectors.groupingBy(CheckResult::happened, LinkedHashMap::new, Collectors.toList()))
                    .forEach((happened, checks) -> print(verdict.words() + " " + idsOf(checks) + ": " + happened));
        }
        for (CheckResult failure : report.with(CheckVerdict.FAIL)) {
            if (failure.known()) {
                print(failure.label() + " " + failure.id() + ": " + failure.happened());
            } else {
                print("");
                print("FAIL " + failure.id());
                failure.told().forEach(line -> print("  " + line));
            }
        }
        print("");
        report.warnings().forEach(this::print);
        print(report.answer());
    }

    private static String idsOf(List<CheckResult> checks) {
        return checks.stream().limit(MOST_IDS_IN_A_LINE).map(CheckResult::id).collect(Collectors.joining(", "))
                + (checks.size() > MOST_IDS_IN_A_LINE ? " and " + (checks.size() - MOST_IDS_IN_A_LINE) + " more" : "");
    }
}
