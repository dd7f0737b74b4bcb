package chunklab.store;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.SidecarIndex;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The region files that a path stands for: a world, a dimension, one store or one file.
 *
 * @param folder the absolute path, or for a file its folder
 * @param only the one region that was asked for, if the path is a file
 */
public record WorldFolder(Path folder, List<StoreFolder> stores, Optional<RegionPos> only) {
    /** Only reads. Throws if the path is no world nor a part of one, as a server's folder is not. */
    public static WorldFolder find(Path given) throws IOException {
        boolean hasLevelDat = Files.exists(given.resolve("level.dat"));
        if (!hasLevelDat && Files.exists(given.resolve("server.properties"))) {
            throw new IOException(
                    given + " is a server's folder, whose settings say where its world is; name the world,"
                            + " or find it with MainWorld.find of chunklab:worlds");
        }
        WorldFolder found = orNone(given);
        if (found.stores.isEmpty() && !hasLevelDat) {
            throw new IOException(given + " is not a world, a dimension or a folder of region files");
        }
        for (StoreFolder store : found.files().isEmpty() ? found.stores : List.<StoreFolder>of()) {
            if (!StoreFolder.children(store.path()).isEmpty()) {
                throw new IOException(store.path() + " holds files, but none is a region: those are named r.X.Z.mca");
            }
        }
        return found;
    }

    /** Like {@link #find}, but a folder without a world is no error, and has no stores. */
    @Internal
    public static WorldFolder orNone(Path given) throws IOException {
        if (!Files.exists(given)) {
            throw new NoSuchFileException(given.toString());
        }
        Path path = absolute(given);
        if (Files.isDirectory(path)) {
            return new WorldFolder(path, StoreFolder.findIn(path), Optional.empty());
        }
        RegionPos region = RegionPos.ofFileName(String.valueOf(path.getFileName()))
                .orElseThrow(() -> new IOException(given + " is not a region file: those are named r.X.Z.mca"));
        Path store = requireNonNull(path.getParent());
        return new WorldFolder(store, List.of(StoreFolder.at(store)), Optional.of(region));
    }

    /** Links are kept where they can be, since a store may be linked in from outside its world. After one, ".." is not its parent. */
    private static Path absolute(Path path) throws IOException {
        Path plain = path.toAbsolutePath().normalize();
        return Files.exists(plain) && Files.isSameFile(plain, path) ? plain : path.toRealPath();
    }

    /** Relative to {@link #folder}, with forward slashes on every system. */
    @Internal
    public String nameOf(Path file) {
        return (Objects.equals(file.getRoot(), folder.getRoot()) ? folder.relativize(file) : file)
                .toString()
                .replace(File.separatorChar, '/');
    }

    @Internal
    public List<Path> filesOf(StoreFolder store) throws IOException {
        return (only.isPresent() ? List.of(only.get()) : store.regions())
                .stream().map(region -> store.path().resolve(region.fileName())).toList();
    }

    public List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (StoreFolder store : stores) {
            files.addAll(filesOf(store));
        }
        return files;
    }

    /** Lists each store once. */
    @Internal
    public SidecarIndex sidecars() throws IOException {
        Set<ChunkPos> chunks = new HashSet<>();
        for (StoreFolder store : stores) {
            for (Path file : StoreFolder.children(store.path())) {
                ChunkPos.ofSidecarName(String.valueOf(file.getFileName()).replace(".tmp", ""))
                        .ifPresent(chunks::add);
            }
        }
        return chunks::contains;
    }

    /** The folders that hold, or would hold, these stores' {@code level.dat} and lock. Bukkit has one per dimension. */
    @Internal
    public List<Path> roots() throws IOException {
        Map<Path, Path> byRealPath = new LinkedHashMap<>();
        for (StoreFolder store : stores) {
            for (Path root : store.worlds()) {
                byRealPath.putIfAbsent(Disk.real().resolved(root), root);
            }
        }
        return List.copyOf(byRealPath.values());
    }

    /** See {@link LevelDat#oldestVersionIn}. */
    @Internal
    public OptionalInt dataVersion() throws IOException {
        return LevelDat.oldestVersionIn(roots());
    }
}
