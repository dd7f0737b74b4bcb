package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.Area;
import chunklab.worlds.survey.ChosenChunks;
import chunklab.worlds.survey.DamagedFile;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.WorldFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a repair takes in: its dimensions, their backups and their regions. Finding that out only reads. */
final class RepairScope {
    private final Worlds worlds;
    private final RepairOptions options;
    private final Optional<Worlds> backup;
    private final WorldFolder folder;
    private final List<Dimension> dimensions;

    RepairScope(Path path, RepairOptions options) throws IOException {
        if (options.area().isPresent() && options.backup().isEmpty() && !options.drop()) {
            throw new IllegalArgumentException("an area needs a backup to roll it back from, or leave to drop it");
        }
        this.options = options;
        this.worlds = Worlds.find(path);
        this.backup = options.backup().isEmpty()
                ? Optional.empty()
                : Optional.of(Worlds.find(options.backup().get()));
        List<StoreFolder> stores = new ArrayList<>();
        for (StoreFolder store : asked()) {
            if (!isInBackup(store.path())) {
                stores.add(store);
            }
        }
        if (stores.isEmpty() && !worlds.all().stores().isEmpty()) {
            throw new BackupRefusedException(options.backup().orElseThrow(), Refusal.HOLDS_THE_WORLD);
        }
        this.folder =
                new WorldFolder(worlds.all().folder(), stores, worlds.all().only());
        this.dimensions = Dimension.of(worlds, stores);
    }

    Worlds worlds() {
        return worlds;
    }

    List<Dimension> dimensions() {
        return dimensions;
    }

    /** The top folders of its worlds, of those without regions too. */
    List<Path> roots() throws IOException {
        Map<Path, Path> byRealPath = new LinkedHashMap<>();
        for (Path root : Stream.concat(
                        folder.roots().stream(),
                        worlds.roots().stream().filter(any -> options.area().isEmpty()))
                .toList()) {
            if (folder.roots().contains(root) || !isInBackup(root)) {
                byRealPath.putIfAbsent(root.toRealPath(), root);
            }
        }
        return List.copyOf(byRealPath.values());
    }

    /** The stores that may be written. */
    List<Path> stores() {
        return dimensions.stream()
                .flatMap(dimension -> dimension.stores().values().stream())
                .map(judge -> judge.store().path())
                .filter(Files::isDirectory)
                .toList();
    }

    BackupProof proveBackup() throws IOException {
        if (backup.isEmpty()) {
            return BackupProof.NONE;
        }
        List<Dimension> saved = Dimension.of(backup.get(), backup.get().all().stores());
        return BackupProof.of(dimensions, saved, options.backup().orElseThrow(), options.area());
    }

    List<RegionTask> tasks(BackupProof proof) throws IOException {
        List<RegionTask> tasks = new ArrayList<>();
        for (Dimension dimension : dimensions) {
            Optional<Dimension> saved = proof.backupOf(dimension);
            // A backup that was given for some other world may be the wrong one, and the right one may have it all.
            boolean drop = options.drop()
                    && (backup.isEmpty() || proof.backupOf(dimension.world()).isPresent());
            Set<RegionPos> regions = dimension.regions(dimension.stores().keySet());
            if (saved.isPresent() && dimension.only().isEmpty()) {
                regions.addAll(saved.get().regions(dimension.given()));
            }
            for (RegionPos region : regions) {
                Optional<Area> area = options.area();
                if (area.isEmpty() || area.get().touches(region)) {
                    Set<ChunkPos> chosen = area.isEmpty() ? Set.of() : ChunkSet.where(region, area.get()::contains);
                    tasks.add(new RegionTask(dimension, region, saved, chosen, drop, options.unlisted()));
                }
            }
        }
        return tasks;
    }

    /** A world's other files are not part of any area. */
    List<FileRepair> otherFiles(BackupProof proof) throws IOException {
        List<FileRepair> repairs = new ArrayList<>();
        if (options.area().isPresent()) {
            return repairs;
        }
        for (DamagedFile damaged : WorldFiles.damagedIn(worlds)) {
            if (!isInBackup(damaged.world())) {
                repairs.add(FileRepair.of(damaged, proof.backupOf(damaged.world())));
            }
        }
        for (Path world : roots()) {
            Optional<Path> saved = proof.backupOf(world);
            if (saved.isPresent() && world.startsWith(folder.folder())) {
                repairs.addAll(FileRepair.provisionalIn(world, saved.get()));
            }
        }
        return repairs;
    }

    /** Everywhere that an entity of this dimension may have gone to, whether or not the path takes it in. */
    EntityCensus.Range rangeOf(Dimension dimension) throws IOException {
        List<StoreFolder> main = worlds.main().stores();
        boolean inMain = dimension.stores().values().stream().anyMatch(judge -> main.contains(judge.store()));
        Set<StoreFolder> stores = new LinkedHashSet<>();
        List<Path> roots = inMain ? worlds.main().roots() : List.of(dimension.world());
        for (Path root : roots) {
            stores.addAll(WorldFolder.orNone(root).stores());
            for (Dimension other :
                    dimensions.stream().filter(one -> one.world().equals(root)).toList()) {
                other.stores().values().stream()
                        .map(RecordJudge::store)
                        .filter(store -> Files.isDirectory(store.path()))
                        .forEach(stores::add);
            }
        }
        return new EntityCensus.Range(roots, stores);
    }

    private List<StoreFolder> asked() throws IOException {
        List<StoreFolder> all = worlds.all().stores();
        return options.area().isEmpty()
                ? all
                : ChosenChunks.in(worlds, options.area().get(), options.dimension()).stores().stream()
                        .filter(all::contains)
                        .toList();
    }

    /** A backup that lies inside the world's folder is not itself repaired, nor are Bukkit's dimensions beside it. */
    private boolean isInBackup(Path path) throws IOException {
        if (backup.isEmpty()) {
            return false;
        }
        WorldFolder saved = backup.get().all();
        Path own = path.toRealPath();
        if (saved.only().isPresent()) {
            return own.equals(saved.folder().toRealPath());
        }
        for (Path top : Stream.concat(
                        Stream.of(saved.folder()), saved.stores().stream().map(StoreFolder::path))
                .toList()) {
            if (own.startsWith(top.toRealPath())) {
                return true;
            }
        }
        return backup.get().main().roots().contains(path) && !saved.folder().startsWith(path);
    }
}
