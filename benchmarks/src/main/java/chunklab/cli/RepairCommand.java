package chunklab.cli;

import chunklab.cli.findings.Lines;
import chunklab.cli.repair.Repairs;
import chunklab.cli.repair.WorldRepair;
import chunklab.reports.text.Numbers;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "repair",
        description = "Mends the damage of a world whose server is stopped, and keeps each damaged file as it was.",
        footer = Subcommand.EXAMPLE + "repair /srv/minecraft/world --from /backups/world --dry-run")
final class RepairCommand extends Subcommand {
    @Parameters(
            paramLabel = "WORLD",
            description = "A server folder, a world, a dimension, one store or one region file.")
    private Path path;

    @Option(
            names = "--from",
            paramLabel = "BACKUP",
            description = "An unpacked backup, for the chunks that have no whole record left. It is only read.")
    private @Nullable Path backup;

    @Option(
            names = "--unlisted",
            description = "Also brings back whole records whose slots are empty, even if they were pruned on purpose.")
    private boolean unlisted;

    @Option(
            names = "--drop",
            description =
                    "Removes what cannot be mended, with its entities and points of interest, for the game to make afresh.")
    private boolean drop;

    @Option(names = "--dry-run", description = "Says what would happen, and only reads.")
    private boolean dryRun;

    @Override
    int run(Progress progress) throws IOException {
        WorldRepair repair =
                new WorldRepair(new WorldRepair.Request(path, Optional.ofNullable(backup), unlisted, drop, dryRun));
        if (!json) {
            print("Worlds: " + String.join(", ", repair.worlds()));
        }
        Repairs repairs = repair.run(progress);
        Repairs.Result result = repairs.result();
        if (json) {
            printJson(result);
        } else {
            Lines.few("Warning", result.notes()).forEach(this::print);
            Lines.few(
                            dryRun ? "Would mend" : "Mended",
                            result.rewritten().stream()
                                    .map(RepairCommand::describe)
                                    .toList())
                    .forEach(this::print);
            repairs.damaged().lines("Damaged").forEach(this::print);
            print(summary(result));
        }
        return result.damaged().isEmpty() ? Main.OK : Main.FOUND;
    }

    private static String describe(Repairs.Rewritten file) {
        List<String> parts = new ArrayList<>();
        if (file.repaired() > 0) {
            parts.add(Numbers.count(file.repaired(), "chunk") + " back"
                    + (file.fromBackup() > 0 ? ", " + Numbers.count(file.fromBackup()) + " from the backup" : ""));
        }
        if (file.mayBeOlder() > 0) {
            parts.add(Numbers.count(file.mayBeOlder()) + " may be older than what was lost");
        }
        if (file.dropped() > 0) {
            parts.add(Numbers.count(file.dropped(), "chunk") + " dropped");
        }
        if (file.clearedEntries() > 0) {
            parts.add(Numbers.count(file.clearedEntries(), "slot") + " cleared of garbage");
        }
        parts.add("the old file is kept as " + file.keptAs());
        return file.file() + ": " + String.join("; ", parts);
    }

    private String summary(Repairs.Result result) {
        if (result.rewritten().isEmpty() && result.damaged().isEmpty()) {
            return "Nothing to repair in " + Numbers.count(result.files(), "region file") + ".";
        }
        long older = result.rewritten().stream()
                .mapToLong(Repairs.Rewritten::mayBeOlder)
                .sum();
        return (dryRun ? "Would repair " : "Repaired ")
                + Numbers.count(result.repaired().size(), "chunk")
                + (older > 0 ? " (" + Numbers.count(older) + " may be older)" : "")
                + (dryRun ? " and drop " : " and dropped ")
                + Numbers.count(result.dropped().size()) + ", in "
                + Numbers.count(result.rewritten().size()) + " of " + Numbers.count(result.files(), "region file")
                + ". Still damaged: " + Numbers.count(result.damaged().size()) + ".";
    }
}
