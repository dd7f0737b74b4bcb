package chunklab.cli;

import static java.util.Objects.requireNonNull;

import chunklab.reports.json.Json;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.text.Numbers;
import chunklab.tune.LogCalibration;
import chunklab.tune.Progress;
import chunklab.tune.logs.ServerLogs;
import chunklab.tune.model.Calibration;
import chunklab.tune.model.CostProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "calibrate",
        description = {
            "Turns a real server's logs or flight recording into a cost profile for tune and simulate.",
            "Logs need a Chunky run. For a recording, which also tells the steps apart, start a vanilla or plain Fabric"
                    + " server with \"-Dmax.bg.threads=1\", run /jfr start, generate new land, and run /jfr stop."
        },
        footer = Subcommand.EXAMPLE + "calibrate logs/latest.log --out costs.json")
final class CalibrateCommand extends Subcommand {
    /** {@code measured} are the steps whose share of the cost is the server's own. */
    record Output(CostProfile profile, List<String> measured, List<ObservedRun> observed, List<String> warnings) {}

    @Parameters(
            arity = "1..*",
            paramLabel = "LOG",
            description = "Logs, plain or gzipped, or their folder; or one .jfr recording; or both.")
    private List<Path> inputs = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The profile to write.")
    @SuppressWarnings("NullAway.Init")
    private Path out;

    @Option(
            names = "--cores",
            paramLabel = "N",
            description = "The server's, if its log does not give its pool. Default: this machine's.")
    private @Nullable Integer cores;

    @Override
    int run(Progress progress) throws IOException {
        Output output = calibrate(progress);
        Files.createDirectories(requireNonNull(out.toAbsolutePath().getParent()));
        Json.write(output.profile, out);
        if (json) {
            printJson(output);
            return Main.OK;
        }
        output.warnings.forEach(warning -> print("Warning: " + warning));
        output.observed.forEach(run -> print("Scaled to " + TuneText.describe(run)));
        print("In ms for a chunk, with the range that the mean is taken to lie in:");
        output.profile
                .steps()
                .forEach((step, cost) -> print(String.format(
                        Locale.ROOT,
                        "  %-22s %8.2f  %-18s %s",
                        step,
                        cost.meanMs(),
                        Numbers.range(cost.lowMs(), cost.highMs()),
                        (output.measured.contains(step) ? "measured" : "assumed")
                                + (output.observed.isEmpty() ? "" : ", and scaled"))));
        print("Wrote " + out + "; give it to tune or simulate with --costs.");
        return Main.OK;
    }

    /** A recording gives the steps' shares, and logs the rate of the whole. */
    private Output calibrate(Progress progress) throws IOException {
        List<Path> logs = new ArrayList<>();
        List<Path> recordings = new ArrayList<>();
        for (Path file : files()) {
            if (Files.exists(out) && Files.isSameFile(out, file)) {
                throw new IOException("--out would overwrite " + file);
            }
            (Calibration.isRecording(file) ? recordings : logs).add(file);
        }
        if (recordings.size() > 1) {
            throw new IOException("give one flight recording, and not " + recordings.size());
        }
        Output output = new Output(CostProfile.builtIn(), List.of(), List.of(), List.of());
        if (!recordings.isEmpty()) {
            Calibration recorded = Calibration.of(recordings.get(0));
            output = new Output(recorded.profile(), recorded.measured(), List.of(), List.of());
        }
        if (logs.isEmpty()) {
            return output;
        }
        progress.show("Simulating the logs' runs", 0, 0);
        LogCalibration scaled = LogCalibration.of(
                logs,
                output.profile,
                Optional.ofNullable(cores).map(count -> Arguments.inRange("--cores", count, 1, 1024)));
        return new Output(scaled.profile(), output.measured, scaled.runs(), scaled.warnings());
    }

    private List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path input : inputs) {
            Path logs = Files.isDirectory(input.resolve("logs")) ? input.resolve("logs") : input;
            List<Path> found = Files.isDirectory(input) ? ServerLogs.filesIn(logs) : List.of(input);
            if (found.isEmpty()) {
                throw new IOException(input + " holds no server logs");
            }
            files.addAll(found);
        }
        return files;
    }
}
