package chunklab.cli.repair;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.region.DamagedChunkException;
import chunklab.region.RegionFile;
import chunklab.store.StoreFolder;
import chunklab.worlds.find.Worlds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Says which store of a backup stands for a store of the world. The two may be laid out differently, as before and
 * after 26.1. Where it is not clear there is none, since a chunk of another dimension or world would pass every check.
 */
record Backup(Worlds backup, Worlds target) {
    private static final NbtScan TELLING_KEYS = NbtScan.of("Position", "Sections");

    Optional<Path> regionFor(StoreFolder store, Path file) throws IOException {
        Optional<Path> region = storeFor(store)
                .filter(found -> backup.all().only().stream().allMatch(only -> file.endsWith(only.fileName())))
                .map(found -> found.path().resolve(String.valueOf(file.getFileName())));
        return region.isPresent() && isLooseFiles() && !isOfKind(store.kind(), region.get())
                ? Optional.empty()
                : region;
    }

    /** Sentences on what the backup has not given to this store, though one might expect it to. */
    List<String> notesOn(StoreFolder store, boolean damaged) throws IOException {
        StoreFolder other = storeFor(store).orElse(null);
        List<String> notes = new ArrayList<>();
        if (other == null && damaged) {
            notes.add("No folder of the backup is clearly that of " + store.path()
                    + (isAmbiguousFor(store) ? ", and since several may be, nothing is dropped there" : "")
                    + ". Give that world and its own backup.");
        }
        for (Path file : other == null ? List.<Path>of() : backup.all().filesOf(other)) {
            Path own = store.path().resolve(String.valueOf(file.getFileName()));
            if (own.toFile().length() == 0
                    && file.toFile().length() > RegionFile.HEADER_BYTES
                    && target.all().only().stream().allMatch(only -> own.endsWith(only.fileName()))) {
                notes.add(target.all().nameOf(own) + (Files.exists(own) ? " is empty" : " is missing")
                        + ", as pruning would leave it, so it is not restored. If it was lost, copy " + file
                        + " and its .mcc files there.");
            }
        }
        return notes;
    }

    /** Whether several of the backup's stores might stand for this one, and none clearly does. */
    boolean isAmbiguousFor(StoreFolder store) throws IOException {
        return alike(store).size() > 1 && storeFor(store).isEmpty();
    }

    /** A backup that lies inside the world's folder is not itself repaired, nor are Bukkit's dimensions beside it. */
    boolean holds(StoreFolder store) throws IOException {
        Path own = store.path().toRealPath();
        Path folder = backup.all().folder().toRealPath();
        return backup.all().only().isPresent()
                ? own.equals(folder)
                : own.startsWith(folder) || backup.all().stores().contains(store);
    }

    Optional<StoreFolder> storeFor(StoreFolder store) throws IOException {
        List<StoreFolder> alike = alike(store);
        List<StoreFolder> ofTheSameName = new ArrayList<>();
        for (StoreFolder other : alike) {
            if (backup.all().nameOf(other.path()).equals(target.all().nameOf(store.path()))) {
                return Optional.of(other);
            }
            if (Objects.equals(
                    backup.worldOf(other).getFileName(), target.worldOf(store).getFileName())) {
                ofTheSameName.add(other);
            }
        }
        if (!ofTheSameName.isEmpty()) {
            return sole(ofTheSameName);
        }
        // A world of another name stands only for the main world, and only if it is not plainly some other world.
        if (isServer(backup) || !target.main().stores().contains(store) || isOfASideWorld()) {
            return Optional.empty();
        }
        return isLooseFiles() && target.all().stores().equals(List.of(store))
                ? sole(backup.all().stores())
                : sole(
                        backup.main().stores().isEmpty()
                                ? alike
                                : alike.stream()
                                        .filter(backup.main().stores()::contains)
                                        .toList());
    }

    private List<StoreFolder> alike(StoreFolder store) throws IOException {
        List<StoreFolder> alike = new ArrayList<>();
        for (StoreFolder other : backup.all().stores()) {
            if (other.kind() == store.kind()
                    && other.dimension().equals(store.dimension())
                    && !Files.isSameFile(other.path(), store.path())) {
                alike.add(other);
            }
        }
        return alike;
    }

    /** The three stores name their files alike, so only its records say which a loose file is from. */
    private static boolean isOfKind(StoreFolder.Kind kind, Path region) throws IOException {
        try (RegionFile file = RegionFile.open(region)) {
            for (ChunkPos chunk : file.chunks()) {
                try {
                    CompoundTag root = file.read(chunk, TELLING_KEYS::read).orElseThrow();
                    return kind
                            == (root.toMap().containsKey("Position")
                                    ? StoreFolder.Kind.ENTITIES
                                    : root.toMap().containsKey("Sections")
                                            ? StoreFolder.Kind.POI
                                            : StoreFolder.Kind.CHUNKS);
                } catch (DamagedChunkException damage) {
                    // The next may be sound.
                }
            }
            return true;
        }
    }

    /** Whether the backup has the name of one of the target's worlds other than the main one. */
    private boolean isOfASideWorld() throws IOException {
        List<Path> others = new ArrayList<>(target.all().roots());
        others.removeAll(target.main().roots());
        for (Path world : backup.all().roots()) {
            if (others.stream()
                    .anyMatch(other ->
                            Objects.equals(other.getFileName(), world.getFileName()) && !other.equals(world))) {
                return true;
            }
        }
        return false;
    }

    /** Region files in a folder that is in no world and is not named like a store, and so says nothing of them. */
    private boolean isLooseFiles() throws IOException {
        StoreFolder store = sole(backup.all().stores()).orElse(null);
        return store != null
                && !store.path().endsWith(store.kind().folderName())
                && !Files.exists(backup.worldOf(store).resolve("level.dat"));
    }

    private static boolean isServer(Worlds worlds) {
        return Files.exists(worlds.all().folder().resolve("server.properties"));
    }

    private static Optional<StoreFolder> sole(List<StoreFolder> stores) {
        return stores.size() == 1 ? Optional.of(stores.get(0)) : Optional.empty();
    }
}
