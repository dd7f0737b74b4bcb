package chunklab.worlds.find;

import chunklab.store.ServerProperties;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that holds chunks at or below a path, and what else lies there.
 *
 * @param all every region store, those of {@code main} first
 * @param main the one world that the path stands for, with the dimensions that the game itself would find
 * @param notes sentences on what is not read, and on what would stop a server
 * @param otherBytes of the files that are neither regions nor sidecars, by folder
 */
public record Worlds(
        WorldFolder all, WorldFolder main, List<String> notes, Map<String, Long> otherBytes, long sidecarBytes) {
    private static final int NEWEST_DATA_VERSION = 5023;
    private static final String NEWEST_RELEASE = "26.3";

    /** Only reads. Throws, naming the format if it is a known one, when there is no Java Edition world. */
    public static Worlds find(Path given) throws IOException {
        WorldFolder main = WorldFolder.orNone(given);
        FolderWalk walk = new FolderWalk(main);
        if (main.only().isEmpty()) {
            for (Path top : topsOf(main)) {
                walk.walk(top);
            }
        }
        Map<Path, StoreFolder> distinct = new LinkedHashMap<>();
        for (StoreFolder store :
                Stream.concat(main.stores().stream(), walk.stores.stream()).toList()) {
            distinct.putIfAbsent(store.path().toRealPath(), store);
        }
        WorldFolder all = new WorldFolder(main.folder(), List.copyOf(distinct.values()), main.only());
        if (all.files().isEmpty()) {
            refuseUnlessEmptyWorld(given, walk);
        }
        List<String> notes = new ArrayList<>();
        main.missingWorld().ifPresent(missing -> notes.add(missing + ". A server would start a new world there."));
        Set<Path> tops = new LinkedHashSet<>(all.roots());
        tops.addAll(walk.worlds);
        for (Path top : tops) {
            ofLevelDat(top.resolve("level.dat"), all).ifPresent(notes::add);
        }
        notes.addAll(walk.notes);
        return new Worlds(all, main, notes, walk.otherBytes, walk.sidecarBytes);
    }

    /** The top folder of the store's world. */
    public Path worldOf(StoreFolder store) throws IOException {
        return new WorldFolder(all.folder(), List.of(store), Optional.empty())
                .roots()
                .get(0);
    }

    /** Relative to the path that was given, unless that is the world or a part of it. */
    public String nameOf(Path world) {
        return all.folder().startsWith(world) ? String.valueOf(world.getFileName()) : all.nameOf(world);
    }

    /** The game's command, without its coordinates. It names no dimension where a mod or a plugin chooses the id. */
    public String teleportIn(StoreFolder store) {
        return main.stores().contains(store) && store.dimension().matches("[a-z0-9_.-]+:[a-z0-9_./-]+")
                ? "/execute in " + store.dimension() + " run tp @s"
                : "/tp @s";
    }

    public List<String> namesOf(WorldFolder part) throws IOException {
        return part.roots().stream().map(this::nameOf).toList();
    }

    /** The files that there are of a terrain region's entities and points of interest. */
    public static List<Path> companionsOf(StoreFolder store, Path region) {
        return Stream.of(StoreFolder.Kind.ENTITIES, StoreFolder.Kind.POI)
                .filter(kind -> store.path().endsWith(StoreFolder.Kind.CHUNKS.folderName()))
                .map(kind ->
                        store.path().resolveSibling(kind.folderName()).resolve(String.valueOf(region.getFileName())))
                .filter(Files::exists)
                .toList();
    }

    /** A sentence, if {@code what} was saved by a game that came after this release of chunklab. */
    public static Optional<String> ifNewer(String what, int dataVersion) {
        return dataVersion <= NEWEST_DATA_VERSION
                ? Optional.empty()
                : Optional.of(what + " has DataVersion " + dataVersion + ", which is newer than chunklab knows ("
                        + NEWEST_DATA_VERSION + ", of " + NEWEST_RELEASE
                        + "). That game may check more, or keep chunks elsewhere.");
    }

    /** The path, and what belongs to it outside: Bukkit's other dimensions, or a server's container of worlds. */
    private static Set<Path> topsOf(WorldFolder main) throws IOException {
        Path folder = main.folder();
        List<Path> outside = new ArrayList<>();
        Path named = ServerProperties.worldOf(folder).normalize();
        if (named.getParent() != null
                && !ServerProperties.read(folder).getOrDefault("level-name", "").contains("/")) {
            outside.add(named.getParent());
        }
        outside.addAll(main.roots());
        Set<Path> tops = new LinkedHashSet<>(List.of(folder));
        outside.stream()
                .filter(top -> Files.isDirectory(top) && !top.startsWith(folder) && !folder.startsWith(top))
                .forEach(tops::add);
        return tops;
    }

    private static void refuseUnlessEmptyWorld(Path given, FolderWalk walk) throws IOException {
        if (!walk.otherFormats.isEmpty()) {
            Map.Entry<String, Path> format =
                    walk.otherFormats.entrySet().iterator().next();
            throw new IOException(
                    format.getValue() + " holds " + format.getKey() + "; chunklab reads Java Edition's .mca files");
        }
        WorldFolder.find(given);
    }

    private static Optional<String> ofLevelDat(Path file, WorldFolder all) throws IOException {
        Path old = file.resolveSibling("level.dat_old");
        if (!Files.exists(file) && !Files.exists(old)) {
            return Optional.empty();
        }
        OptionalInt version = WorldFolder.dataVersionIn(file);
        if (version.isPresent()) {
            return ifNewer(all.nameOf(file), version.getAsInt());
        }
        return Optional.of(
                all.nameOf(file)
                        + (Files.exists(file) ? " cannot be read" : " is missing")
                        + (WorldFolder.dataVersionIn(old).isPresent()
                                ? ". A server falls back on level.dat_old, which is sound: keep a copy of that."
                                : ", and there is no sound level.dat_old, so a server would not start. Restore it from a backup."));
    }
}
