package chunklab.store;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Futures;
import chunklab.grid.RegionPos;
import chunklab.nbt.NbtScan;
import chunklab.region.SidecarIndex;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * The region files that a path stands for: a server folder, a world, a dimension, one store or one file.
 *
 * @param folder the absolute path, or for a file its folder
 * @param only the one region that was asked for, if the path is a file
 */
public record WorldFolder(Path folder, List<StoreFolder> stores, Optional<RegionPos> only) {
    private static final int LARGEST_LEVEL_DAT_BYTES = 64 << 20;

    /** Only reads. Throws, naming the format if it is a known one, when there is no Java Edition world at the path. */
    public static WorldFolder find(Path given) throws IOException {
        WorldFolder found = orNone(given);
        if (found.files().isEmpty()) {
            Path path = found.folder;
            Path world = ServerProperties.worldOf(path);
            OtherFormats.refuse(
                    given,
                    Stream.concat(Stream.of(path, world), found.stores.stream().map(StoreFolder::path))
                            .toList());
            if (found.stores.isEmpty()
                    && Stream.of(path, world).noneMatch(top -> Files.exists(top.resolve("level.dat")))) {
                throw new IOException(found.missingWorld()
                        .orElse(given + " is not a server folder, a world, a dimension or a folder of region files"));
            }
        }
        return found;
    }

    /** Like {@link #find}, but a folder without a world is no error, and has no stores. */
    public static WorldFolder orNone(Path given) throws IOException {
        if (!Files.exists(given)) {
            throw new NoSuchFileException(given.toString());
        }
        Path path = absolute(given);
        if (!Files.isDirectory(path)) {
            RegionPos region = RegionPos.ofFileName(String.valueOf(path.getFileName()))
                    .orElseThrow(() -> OtherFormats.ofFile(given));
            Path store = requireNonNull(path.getParent());
            return new WorldFolder(store, List.of(StoreFolder.at(store)), Optional.of(region));
        }
        Path named = ServerProperties.worldOf(path);
        boolean server = Files.isDirectory(named)
                && (Files.exists(path.resolve("server.properties"))
                        || StoreFolder.findIn(path).isEmpty());
        return new WorldFolder(path, StoreFolder.findIn(server ? absolute(named) : path), Optional.empty());
    }

    /** A sentence, if this is a server's folder and the world that its settings name is not there. */
    public Optional<String> missingWorld() throws IOException {
        Path named = ServerProperties.worldOf(folder);
        return Files.exists(folder.resolve("server.properties"))
                        && !Files.exists(folder.resolve("level.dat"))
                        && !Files.isDirectory(named)
                ? Optional.of("level-name in " + folder.resolve("server.properties") + " names the folder " + named
                        + ", which is not there")
                : Optional.empty();
    }

    /** Links are kept where they can be, since a store may be linked in from outside its world. After one, ".." is not its parent. */
    private static Path absolute(Path path) throws IOException {
        Path plain = path.toAbsolutePath().normalize();
        return Files.exists(plain) && Files.isSameFile(plain, path) ? plain : path.toRealPath();
    }

    /** Relative to {@link #folder}, with forward slashes on every system. */
    public String nameOf(Path file) {
        return (Objects.equals(file.getRoot(), folder.getRoot()) ? folder.relativize(file) : file)
                .toString()
                .replace(File.separatorChar, '/');
    }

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
    public SidecarIndex sidecars() throws IOException {
        Map<Path, List<Path>> files = new LinkedHashMap<>();
        for (StoreFolder store : stores) {
            files.put(store.path(), StoreFolder.children(store.path()));
        }
        return new SidecarIndex(files);
    }

    /** The folders that hold, or would hold, these stores' {@code level.dat} and lock. Bukkit has one per dimension. */
    public List<Path> roots() throws IOException {
        Map<Path, Path> byRealPath = new LinkedHashMap<>();
        for (StoreFolder store : stores) {
            // Either way to a linked store may be the one that a server takes.
            List<Path> marked = Stream.of(store.path(), store.path().toRealPath())
                    .flatMap(path -> Stream.iterate(path, Objects::nonNull, Path::getParent)
                            .filter(folder -> Files.exists(folder.resolve("level.dat"))
                                    || Files.exists(folder.resolve("session.lock")))
                            .limit(1))
                    .toList();
            for (Path root : marked.isEmpty() ? List.of(store.worldByLayout()) : marked) {
                byRealPath.putIfAbsent(root.toRealPath(), root);
            }
        }
        return List.copyOf(byRealPath.values());
    }

    /** Holds the lock of each of the {@link #roots} during the work. Throws first if one is in use. */
    public <T> T whileLocked(Futures.IOFunction<WorldFolder, T> work) throws IOException {
        return whileLocked(roots(), work);
    }

    private <T> T whileLocked(List<Path> roots, Futures.IOFunction<WorldFolder, T> work) throws IOException {
        if (roots.isEmpty()) {
            return work.apply(this);
        }
        try (WorldLock lock = WorldLock.acquire(roots.get(0))) {
            return whileLocked(roots.subList(1, roots.size()), work);
        }
    }

    /** Of the game that last saved the world, by its oldest {@code level.dat}; 0 if that names none. Empty without one. */
    public OptionalInt dataVersion() throws IOException {
        IntStream.Builder versions = IntStream.builder();
        for (Path root : roots()) {
            dataVersionIn(root.resolve("level.dat")).ifPresent(versions);
        }
        return versions.build().min();
    }

    /** 0 if the file names none. Empty if it is missing, or if the game could not read it. */
    public static OptionalInt dataVersionIn(Path levelDat) throws IOException {
        if (!Files.isRegularFile(levelDat) || !Files.isReadable(levelDat)) {
            return OptionalInt.empty();
        }
        InputStream file = Files.newInputStream(levelDat);
        try (file;
                InputStream in = new GZIPInputStream(file)) {
            return NbtScan.of("Data.DataVersion")
                    .read(in.readNBytes(LARGEST_LEVEL_DAT_BYTES))
                    .getCompound("Data")
                    .map(data -> OptionalInt.of(data.getInt("DataVersion").orElse(0)))
                    .orElse(OptionalInt.empty());
        } catch (IOException damaged) {
            // The chunks name their versions too, and callers go by those.
            return OptionalInt.empty();
        }
    }

    /** A sentence for each store that also has region files of a format that is not read. */
    public List<String> filesPassedOver() throws IOException {
        List<String> notes = new ArrayList<>();
        for (StoreFolder store : stores) {
            OtherFormats.in(store.path())
                    .ifPresent(format ->
                            notes.add(store.path() + " also holds " + format + ", which chunklab does not read"));
        }
        return notes;
    }
}
