package chunklab.worlds.repair;

import chunklab.disk.Disk;
import chunklab.disk.SoleWriter;
import chunklab.exec.InOrder;
import chunklab.grid.ChunkPos;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
import chunklab.store.WorldUpgrader;
import chunklab.worlds.survey.DamagedChunks;
import chunklab.worlds.survey.Mishaps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Mends a world whose server is stopped, and keeps each file that it changes as it was.
 *
 * <p>It first reads everything: it has the backup prove itself, plans each region, and looks for entities that would
 * come back twice. Only then does it plan again the regions that change, and write them. So it holds a few regions at a
 * time, and a dry run differs only in that last step.
 */
public final class WorldRepair {
    /** A region that was sent as text is held whole, and so may its backup be. */
    private static final long HEAP_BYTES_OF_A_REGION = 200L << 20;

    private static final long MOST_AT_ONCE = Runtime.getRuntime().maxMemory() / HEAP_BYTES_OF_A_REGION;

    /** @param open the task, if anything in it is still to be planned or written */
    private record FirstLook(List<FileResult> results, Optional<RegionTask> open, boolean withEntities) {}

    private final RepairScope scope;
    private final RepairOptions options;
    private final WorldUpgrader.Progress progress;
    private final StorageOptions storage = StorageOptions.defaults();
    private final List<RegionOutcome> regions = new ArrayList<>();
    private final DamagedChunks damaged = new DamagedChunks();
    private final Set<Dimension> inNeed = new LinkedHashSet<>();
    private final Set<Path> mislaid = new HashSet<>();
    private final Map<Path, Integer> newestTerrain = new HashMap<>();
    private int regionFiles;
    private boolean entitiesComeBack;

    private WorldRepair(RepairScope scope, RepairOptions options, WorldUpgrader.Progress progress) {
        this.scope = scope;
        this.options = options;
        this.progress = progress;
    }

    /**
     * Unless it is a dry run, it holds every world's lock throughout. A file that fails stops no other.
     *
     * @param path a server folder, a world, a dimension, one store or one region file
     * @throws BackupRefusedException if the backup cannot prove that it is this world's
     * @throws IOException if there is no world, or it is in use. Nothing has then been written.
     */
    public static RepairReport run(Path path, RepairOptions options) throws IOException {
        return run(path, options, (writing, done, total) -> {});
    }

    /** The same, telling how far it is on the calling thread. */
    public static RepairReport run(Path path, RepairOptions options, WorldUpgrader.Progress progress)
            throws IOException {
        RepairScope scope = new RepairScope(path, options);
        BackupProof proof = scope.proveBackup();
        try (SoleWriter writer = new SoleWriter(Disk.real())) {
            return new WorldRepair(scope, options, progress).repair(proof, writer);
        }
    }

    private RepairReport repair(BackupProof proof, SoleWriter writer) throws IOException {
        if (!options.dryRun()) {
            writer.lockWholeWorlds(scope.roots());
            writer.claimFolders(scope.stores());
        }
        List<RegionTask> open = lookAtAll(scope.tasks(proof));
        if (!Collections.disjoint(inNeed, proof.refuted())) {
            throw new BackupRefusedException(options.backup().orElseThrow(), Refusal.OTHER_CHUNKS);
        }
        List<FileRepair> otherFiles = scope.otherFiles(proof);
        Map<Path, Map<ChunkPos, BitSet>> duplicates = entitiesComeBack ? duplicatesAmong(open) : Map.of();
        InOrder.run(open, MOST_AT_ONCE, task -> finish(task, duplicates, writer), (task, results, done) -> {
            results.forEach(this::add);
            progress.onRegion(true, done, open.size());
        });
        List<FileOutcome> files = new ArrayList<>();
        otherFiles.forEach(file -> file.run(options.dryRun(), newestTerrain).ifPresent(files::add));
        regions.sort(Comparator.comparing(RegionOutcome::store));
        Map<Path, Path> backups = new TreeMap<>();
        proof.backups().forEach((own, saved) -> backups.put(own.folder(), saved.folder()));
        List<Path> withoutBackup = inNeed.stream()
                .map(Dimension::folder)
                .filter(folder -> options.backup().isPresent() && !backups.containsKey(folder))
                .toList();
        return new RepairReport(
                scope.worlds(), scope.roots(), backups, withoutBackup, regionFiles, regions, damaged, files);
    }

    /** Reports the regions that stay as they are, and returns the others. */
    private List<RegionTask> lookAtAll(List<RegionTask> tasks) throws IOException {
        List<RegionTask> open = new ArrayList<>();
        InOrder.run(tasks, MOST_AT_ONCE, this::lookAt, (task, look, done) -> {
            for (FileResult result : look.results) {
                RegionOutcome outcome = result.outcome();
                regionFiles += Files.exists(outcome.file()) ? 1 : 0;
                result.mishaps()
                        .trueRegion()
                        .ifPresent(home -> mislaid.add(outcome.file().resolveSibling(home.fileName())));
                if (outcome.rewritten() || !outcome.isWhole()) {
                    inNeed.add(task.dimension());
                }
                newestTerrain.merge(task.dimension().world(), result.newestTerrain(), Math::max);
                if (look.open.isEmpty()) {
                    add(result);
                }
            }
            look.open.ifPresent(open::add);
            entitiesComeBack |= look.withEntities;
            progress.onRegion(false, done, tasks.size());
        });
        open.replaceAll(task -> task.knowing(
                mislaid.contains(
                        task.dimension().first().path().resolve(task.region().fileName())),
                task.facing()));
        return open;
    }

    private FirstLook lookAt(RegionTask task) {
        try (RegionRepair repair = new RegionRepair(task, storage)) {
            List<Mending> mendings = repair.plan(Map.of());
            return new FirstLook(
                    mendings.stream().map(repair::resultOf).toList(),
                    Optional.of(repair.again())
                            .filter(any -> mendings.stream().anyMatch(one -> one.rewritten || !one.winners.isEmpty())),
                    mendings.stream()
                            .flatMap(one -> one.winners.values().stream())
                            .anyMatch(one -> one.copy().holdsEntities()));
        } catch (IOException failure) {
            return new FirstLook(unread(task, failure), Optional.empty(), false);
        }
    }

    private Map<Path, Map<ChunkPos, BitSet>> duplicatesAmong(List<RegionTask> open) throws IOException {
        Map<Dimension, EntityCensus.Range> around = new HashMap<>();
        Map<EntityCensus.Range, List<RegionTask>> byWorld = new HashMap<>();
        for (RegionTask task : open) {
            if (!around.containsKey(task.dimension())) {
                around.put(task.dimension(), scope.rangeOf(task.dimension()));
            }
            byWorld.computeIfAbsent(around.get(task.dimension()), first -> new ArrayList<>())
                    .add(task);
        }
        Map<Path, Map<ChunkPos, BitSet>> duplicates = new HashMap<>();
        for (Map.Entry<EntityCensus.Range, List<RegionTask>> world : byWorld.entrySet()) {
            duplicates.putAll(
                    new EntityCensus(world.getValue(), world.getKey(), storage, EntityCensus.MOST_AT_ONCE).take());
        }
        return duplicates;
    }

    private List<FileResult> finish(RegionTask task, Map<Path, Map<ChunkPos, BitSet>> duplicates, SoleWriter writer) {
        try (RegionRepair repair = new RegionRepair(task, storage)) {
            List<Mending> mendings = repair.plan(duplicates);
            return options.dryRun()
                    ? mendings.stream().map(repair::resultOf).toList()
                    : repair.carryOut(mendings, writer);
        } catch (IOException failure) {
            return unread(task, failure);
        }
    }

    private static List<FileResult> unread(RegionTask task, IOException failure) {
        StoreFolder.Kind kind = task.dimension().given().iterator().next();
        Path file = task.dimension().pathOf(kind, task.region());
        return List.of(new FileResult(RegionOutcome.unread(file, kind, failure), List.of(), Mishaps.NONE, 0));
    }

    private void add(FileResult result) {
        if (result.outcome().isWorthTelling()) {
            regions.add(result.outcome());
            damaged.add(result.outcome().file(), result.damaged(), result.mishaps());
        }
    }
}
