package chunklab.cli;

import chunklab.cli.repair.RepairJson;
import chunklab.cli.repair.RepairLines;
import chunklab.cli.repair.RepairWording;
import chunklab.tune.Progress;
import chunklab.worlds.repair.BackupRefusedException;
import chunklab.worlds.repair.RepairOptions;
import chunklab.worlds.repair.RepairReport;
import chunklab.worlds.repair.WorldRepair;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "repair",
        description = "Mends a world whose server is stopped, or rolls an area back, and keeps each file as it was.",
        footer = Subcommand.EXAMPLE + "repair /srv/minecraft/world --from /backups/world --dry-run")
final class RepairCommand extends Subcommand {
    @Parameters(
            paramLabel = "WORLD",
            description = "A server folder, a world, a dimension, one store or one region file.")
    private Path path;

    @Option(
            names = "--from",
            paramLabel = "BACKUP",
            description = "An unpacked backup of this world. Its chunks compete with those that are left, and an area"
                    + " is rolled back to it. It is only read.")
    private @Nullable Path backup;

    @Mixin
    private final AreaOptions area = new AreaOptions();

    @Option(
            names = "--unlisted",
            description = "Also brings back whole records whose slots are empty, even if they were pruned on purpose.")
    private boolean unlisted;

    @Option(
            names = "--drop",
            description = "Removes what cannot be brought back, or the area, with its entities and points of interest,"
                    + " for the game to make afresh.")
    private boolean drop;

    @Option(names = "--dry-run", description = "Says what would happen, and only reads.")
    private boolean dryRun;

    @Override
    int run(Progress progress) throws IOException {
        RepairOptions options =
                new RepairOptions(Optional.ofNullable(backup), area.area(), area.dimension(), unlisted, drop, dryRun);
        if (options.area().isPresent() && backup == null && !drop) {
            throw new IllegalArgumentException(
                    "say what to do with those chunks: --from BACKUP rolls them back, and --drop removes them");
        }
        RepairReport report;
        try {
            report = WorldRepair.run(
                    path,
                    options,
                    (writing, done, total) -> progress.show(
                            !writing ? "Reading regions" : dryRun ? "Planning" : "Repairing regions", done, total));
        } catch (BackupRefusedException refused) {
            throw new IOException(RepairWording.of(refused, options.backup().orElseThrow(), path), refused);
        }
        RepairJson result = RepairJson.of(report, options);
        if (json) {
            printJson(result);
        } else {
            RepairLines.of(report, options).forEach(this::print);
        }
        if (!result.failed().isEmpty()) {
            RepairJson.Failed first = result.failed().get(0);
            throw new IOException(
                    first.file() + ": " + first.problem() + "; nothing is lost, so mend that and run it again");
        }
        return report.isWhole() ? Main.OK : Main.FOUND;
    }
}
