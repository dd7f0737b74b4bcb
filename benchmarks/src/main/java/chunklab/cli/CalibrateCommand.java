package chunklab.cli;

import static java.util.Objects.requireNonNull;

import chunklab.model.Calibration;
import chunklab.reports.Figures;
import chunklab.reports.Json;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "calibrate",
        description = {
            "Turns a real server's flight recording into a cost profile for tune and simulate.",
            "Start the server with -Dmax.bg.threads=1, run /jfr start, generate new land, and run /jfr stop."
        },
        footer = Subcommand.EXAMPLE + "calibrate debug/server.jfr --out costs.json")
final class CalibrateCommand extends Subcommand {
    @Parameters(paramLabel = "RECORDING.jfr", description = "From a vanilla or plain Fabric server.")
    private Path recording;

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The profile to write.")
    @SuppressWarnings("NullAway.Init")
    private Path out;

    @Override
    int run(Progress progress) throws IOException {
        if (Files.exists(out) && Files.isSameFile(out, recording)) {
            throw new IOException("--out would overwrite the recording");
        }
        Calibration calibration = Calibration.of(recording);
        Files.createDirectories(requireNonNull(out.toAbsolutePath().getParent()));
        try (var file = Files.newBufferedWriter(out)) {
            Json.write(calibration.profile(), file);
        }
        print(Figures.count(calibration.events(), "event") + " of " + calibration.dimension() + ", in ms for a chunk:");
        calibration
                .profile()
                .steps()
                .forEach((step, cost) -> print(String.format(
                        Locale.ROOT,
                        "  %-22s %8.2f  %s",
                        step,
                        cost.meanMs(),
                        calibration.assumed().contains(step) ? "assumed" : "measured")));
        print("Wrote " + out + "; give it to tune or simulate with --costs.");
        return Main.OK;
    }
}
