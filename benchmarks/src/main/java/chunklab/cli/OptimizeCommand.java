package chunklab.cli;

import chunklab.exec.Threads;
import chunklab.region.Compression;
import chunklab.reports.Figures;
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

    @Option(names = "--dry-run", description = "Says what would happen, and only reads.")
    private boolean dryRun;

    @Override
    int run(Progress progress) throws IOException {
        WorldFolder world = WorldFolder.find(path);
        List<RegionPlan> plans;
        try (Threads threads = Threads.real(Runtime.getRuntime().availableProcessors())) {
            WorldUpgrader upgrader = new WorldUpgrader(
                    world,
                    new UpgradeOptions(Optional.ofNullable(compression), recreate, Optional.empty()),
                    threads,
                    (writing, done, total) ->
                            progress.show(writing ? "Writing regions" : "Reading regions", done, total));
            plans = dryRun ? upgrader.plan() : upgrader.run();
        }
        world.filesPassedOver().forEach(note -> print("Warning: " + note));
        plans.forEach(plan -> describe(world.nameOf(plan.file()), plan));
        long before = plans.stream().mapToLong(RegionPlan::bytesBefore).sum();
        long after = plans.stream().mapToLong(RegionPlan::bytesAfter).sum();
        long damaged = plans.stream().filter(plan -> !plan.damaged().isEmpty()).count();
        print((dryRun ? "Would rewrite " : "Rewrote ")
                + Figures.count(plans.stream().filter(RegionPlan::rewrite).count()) + " of "
                + Figures.count(plans.size(), "region file") + ", recompressing "
                + Figures.count(
                        plans.stream().mapToLong(RegionPlan::changedChunks).sum()) + " of "
                + Figures.count(plans.stream().mapToLong(RegionPlan::chunks).sum(), "chunk") + ".");
        print(Figures.bytes((double) before) + " before, " + Figures.bytes((double) after) + " after: "
                + Figures.bytes((double) Math.abs(before - after)) + (after > before ? " more." : " saved."));
        if (damaged > 0) {
            print("Left untouched for damage: " + Figures.count(damaged, "region file") + ".");
        } else if (compression == null && !recreate) {
            print("Give --recreate to compact, or --compression to recompress.");
        }
        return damaged == 0 ? Main.OK : Main.FOUND;
    }

    private void describe(String name, RegionPlan plan) {
        plan.damaged()
                .forEach(damage -> print("Damaged: " + name + ": chunk " + damage.chunk() + ": " + damage.problem()));
        plan.keptCompression()
                .forEach(
                        chunk -> print(
                                "Kept: " + name + ": chunk " + chunk
                                        + " stays in a sidecar, and so keeps its compression: changing it would not be safe in a crash"));
        plan.notes().forEach(note -> print("Note: " + name + ": " + note));
    }
}
