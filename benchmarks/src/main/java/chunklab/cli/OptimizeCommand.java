package chunklab.cli;

import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.reports.Figures;
import chunklab.reports.Survey;
import chunklab.store.RegionPlan;
import chunklab.store.UpgradeOptions;
import chunklab.store.WorldFolder;
import chunklab.store.WorldUpgrader;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "optimize",
        description = "Recompresses and compacts a world whose server is stopped. A crash loses nothing; run it again.",
        footer = Subcommand.EXAMPLE + "optimize /srv/minecraft/world --recreate --dry-run")
final class OptimizeCommand extends Subcommand {
    @Parameters(
            paramLabel = "WORLD",
            description = "A server folder, a world, a dimension, one store or one region file.")
    private Path path;

    @Option(
            names = "--compression",
            paramLabel = "C",
            description = "deflate, lz4 or none. Default: each chunk keeps its own.")
    private @Nullable Compression compression;

    @Option(names = "--recreate", description = "Writes every region afresh, without its free sectors.")
    private boolean recreate;

    @Option(
            names = "--drop-unlisted",
            description =
                    "Destroys whole records that no entry lists, as pruning leaves them. Without it their regions are left alone.")
    private boolean dropUnlisted;

    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    @Option(names = "--dry-run", description = "Says what would happen, and only reads.")
    private boolean dryRun;

    @Override
    int run(Progress progress) throws IOException {
        WorldFolder world = WorldFolder.find(path);
        List<RegionPlan> plans;
        try (Threads threads = Threads.real(Runtime.getRuntime().availableProcessors())) {
            WorldUpgrader upgrader = new WorldUpgrader(
                    world,
                    new UpgradeOptions(Optional.ofNullable(compression), recreate, Optional.empty(), dropUnlisted),
                    threads,
                    (writing, done, total) ->
                            progress.show(writing ? "Writing regions" : "Reading regions", done, total));
            plans = dryRun ? upgrader.plan() : upgrader.run();
        }
        Optimization result = Optimization.of(world, plans, dryRun);
        if (json) {
            printJson(result);
        } else {
            describe(result);
        }
        return result.damaged().isEmpty() ? Main.OK : Main.FOUND;
    }

    private void describe(Optimization result) {
        result.notes().forEach(note -> print("Warning: " + note));
        result.damaged()
                .forEach(one -> print(
                        "Damaged: " + one.file() + ": chunk " + new ChunkPos(one.x(), one.z()) + ": " + one.problem()));
        result.regions().forEach(this::describe);
        print((dryRun ? "Would rewrite " : "Rewrote ") + Figures.count(result.rewrittenFiles()) + " of "
                + Figures.count(result.files(), "region file") + ", recompressing "
                + Figures.count(result.changedChunks()) + " of " + Figures.count(result.chunks(), "chunk") + ".");
        long saved = result.bytesBefore() - result.bytesAfter();
        print(Figures.bytes((double) result.bytesBefore()) + " before, " + Figures.bytes((double) result.bytesAfter())
                + " after: " + Figures.bytes((double) Math.abs(saved)) + (saved < 0 ? " more." : " saved."));
        long withUnlisted = result.regions().stream()
                .filter(region -> region.unlistedChunks() > 0 && !region.notes().isEmpty())
                .count();
        if (withUnlisted > 0 && !dropUnlisted) {
            print("Left untouched for unlisted records: " + Figures.count(withUnlisted, "region file")
                    + ". If those chunks were deleted on purpose, give --drop-unlisted.");
        }
        long damaged =
                result.damaged().stream().map(Survey.Damage::file).distinct().count();
        if (damaged > 0) {
            print("Left untouched for damage: " + Figures.count(damaged, "region file") + ".");
        } else if (compression == null && !recreate && !dropUnlisted) {
            print("Give --recreate to compact, or --compression to recompress.");
        }
    }

    private void describe(Optimization.Region region) {
        for (ChunkPos chunk : region.keptCompression()) {
            print("Kept: " + region.file() + ": chunk " + chunk
                    + " stays in a sidecar, and so keeps its compression: changing it would not be safe in a crash");
        }
        region.notes().forEach(note -> print("Note: " + region.file() + ": " + note));
    }
}
