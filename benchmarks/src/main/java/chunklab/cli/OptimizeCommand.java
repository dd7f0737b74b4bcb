package chunklab.cli;

import chunklab.cli.findings.FindingList;
import chunklab.cli.findings.Lines;
import chunklab.exec.Threads;
import chunklab.region.Compression;
import chunklab.reports.text.Numbers;
import chunklab.store.RegionPlan;
import chunklab.store.UpgradeOptions;
import chunklab.store.WorldFolder;
import chunklab.store.WorldUpgrader;
import chunklab.tune.Progress;
import chunklab.worlds.find.Note;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.DamagedChunks;
import chunklab.worlds.survey.Mishaps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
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

    @Option(names = "--dry-run", description = "Says what would happen, and only reads.")
    private boolean dryRun;

    @Option(
            names = "--all",
            description =
                    "Takes every store below the path: other worlds, folders that mods have named, and copies too.")
    private boolean all;

    @Override
    int run(Progress progress) throws IOException {
        Worlds worlds = Worlds.find(path);
        WorldFolder world = all ? worlds.all() : worlds.main();
        if (world.stores().isEmpty() && !worlds.all().stores().isEmpty()) {
            throw new IOException(worlds.notes().stream()
                            .flatMap(note -> note instanceof Note.MissingWorld missing
                                    ? Stream.of(
                                            "the server names the world " + missing.world() + ", which is not there")
                                    : Stream.empty())
                            .findFirst()
                            .orElse(path + " is no world of its own")
                    + "; name one of "
                    + String.join(", ", worlds.namesOf(worlds.all())) + ", or give --all");
        }
        if (!json) {
            print("Worlds: " + String.join(", ", worlds.namesOf(world)));
        }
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
        DamagedChunks chunks = new DamagedChunks();
        plans.forEach(plan -> chunks.add(plan.file(), plan.damaged(), Mishaps.NONE));
        FindingList damaged = FindingList.ofDamaged(chunks, world);
        Optimization result = Optimization.of(worlds, world, plans, damaged, dryRun);
        if (json) {
            printJson(result);
        } else {
            describe(result, damaged);
        }
        return result.damaged().isEmpty() ? Main.OK : Main.FOUND;
    }

    private void describe(Optimization result, FindingList damaged) {
        Lines.few("Warning", result.notes()).forEach(this::print);
        damaged.lines("Damaged").forEach(this::print);
        Lines.few(
                        "Kept",
                        lines(
                                result,
                                region -> region.keptCompression().stream()
                                        .map(
                                                chunk -> "chunk " + chunk
                                                        + " stays in a sidecar, and so keeps its compression: changing it would not be safe in a crash")))
                .forEach(this::print);
        Lines.few("Note", lines(result, region -> region.notes().stream())).forEach(this::print);
        print((dryRun ? "Would rewrite " : "Rewrote ") + Numbers.count(result.rewrittenFiles()) + " of "
                + Numbers.count(result.files(), "region file") + ", recompressing "
                + Numbers.count(result.changedChunks()) + " of " + Numbers.count(result.chunks(), "chunk") + ".");
        long saved = result.bytesBefore() - result.bytesAfter();
        print(Numbers.bytes((double) result.bytesBefore()) + " before, " + Numbers.bytes((double) result.bytesAfter())
                + " after: " + Numbers.bytes((double) Math.abs(saved)) + (saved < 0 ? " more." : " saved."));
        long withUnlisted = result.regions().stream()
                .filter(region -> region.unlistedChunks() > 0 && !region.notes().isEmpty())
                .count();
        if (withUnlisted > 0 && !dropUnlisted) {
            print("Left untouched for unlisted records: " + Numbers.count(withUnlisted, "region file")
                    + ". If those chunks were deleted on purpose, give --drop-unlisted.");
        }
        long files = damaged.groups().stream()
                .map(FindingList.Group::file)
                .distinct()
                .count();
        if (files > 0) {
            print("Left untouched for damage: " + Numbers.count(files, "region file") + ".");
        } else if (compression == null && !recreate && !dropUnlisted) {
            print("Give --recreate to compact, or --compression to recompress.");
        }
    }

    private static List<String> lines(Optimization result, Function<Optimization.Region, Stream<String>> remarks) {
        return result.regions().stream()
                .flatMap(region -> remarks.apply(region).map(remark -> region.file() + ": " + remark))
                .toList();
    }
}
