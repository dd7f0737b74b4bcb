package chunklab.worlds.find;

import chunklab.chunk.LoadRules;
import chunklab.store.LevelDat;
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
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that holds chunks at or below a path, and what else lies there.
 *
 * @param all every region store, those of {@code main} first
 * @param main the one world that the path stands for, with the dimensions that the game itself would find
 * @param roots the top folder of each world, of one without regions too
 * @param notes what is not read, and what would stop a server
 * @param otherBytes of the files that are neither regions nor sidecars, by folder
 */
public record Worlds(
        WorldFolder all,
        WorldFolder main,
        List<Path> roots,
        List<Note> notes,
        Map<String, Long> otherBytes,
        long sidecarBytes) {
    /** Only reads. Throws, naming the format if it is a known one, when there is no Java Edition world. */
    public static Worlds find(Path given) throws IOException {
        WorldFolder named = MainWorld.orNone(given);
        FolderWalk walk = new FolderWalk(named);
        if (named.only().isEmpty()) {
            for (Path top : topsOf(named)) {
                walk.walk(top);
            }
        }
        Map<Path, StoreFolder> distinct = new LinkedHashMap<>();
        for (StoreFolder store :
                Stream.concat(named.stores().stream(), walk.stores.stream()).toList()) {
            distinct.putIfAbsent(store.path().toRealPath(), store);
        }
        List<Note> caches = new ArrayList<>();
        List<StoreFolder> stores = new ArrayList<>();
        for (StoreFolder store : distinct.values()) {
            if (!isOpenedByTheGame(store, named, walk) && PluginCache.isOne(store)) {
                caches.add(new Note.NoWorld(store.path(), store.regions().size()));
                walk.countAsOther(store);
            } else {
                stores.add(store);
            }
        }
        WorldFolder all = new WorldFolder(named.folder(), stores, named.only());
        WorldFolder main = new WorldFolder(
                named.folder(), named.stores().stream().filter(stores::contains).toList(), named.only());
        if (all.files().isEmpty() && caches.isEmpty()) {
            refuseUnlessEmptyWorld(given, walk);
        }
        List<Note> notes = new ArrayList<>();
        MainWorld.missingFrom(main.folder()).map(Note.MissingWorld::new).ifPresent(notes::add);
        Set<Path> tops = new LinkedHashSet<>(all.roots());
        tops.addAll(walk.worlds);
        for (Path top : tops) {
            ofLevelDat(top.resolve("level.dat")).ifPresent(notes::add);
        }
        notes.addAll(walk.notes);
        notes.addAll(caches);
        return new Worlds(all, main, List.copyOf(tops), notes, walk.otherBytes, walk.sidecarBytes);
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

    /** Whatever such a store holds, the game takes it for chunks. */
    private static boolean isOpenedByTheGame(StoreFolder store, WorldFolder main, FolderWalk walk) {
        return store.path().endsWith(store.kind().folderName())
                && (main.stores().contains(store) || walk.worlds.stream().anyMatch(store.path()::startsWith));
    }

    /** The path, and what belongs to it outside: Bukkit's other dimensions, or a server's container of worlds. */
    private static Set<Path> topsOf(WorldFolder main) throws IOException {
        Path folder = main.folder();
        List<Path> outside = new ArrayList<>();
        MainWorld.serverAt(folder)
                .ifPresent(server -> outside.add(server.worldContainer().normalize()));
        outside.addAll(main.roots());
        Set<Path> tops = new LinkedHashSet<>(List.of(folder));
        outside.stream()
                .filter(top -> Files.isDirectory(top) && !top.startsWith(folder) && !folder.startsWith(top))
                .forEach(tops::add);
        return tops;
    }

    private static void refuseUnlessEmptyWorld(Path given, FolderWalk walk) throws IOException {
        if (!walk.otherFormats.isEmpty()) {
            Map.Entry<OtherFormat, Path> format =
                    walk.otherFormats.entrySet().iterator().next();
            throw format.getKey().refusalOf(format.getValue());
        }
        MainWorld.find(given);
    }

    private static Optional<Note> ofLevelDat(Path file) {
        Path old = file.resolveSibling("level.dat_old");
        if (!Files.exists(file) && !Files.exists(old)) {
            return Optional.empty();
        }
        Optional<LevelDat> read = LevelDat.read(file);
        if (read.isEmpty()) {
            return Optional.of(new Note.UnreadableLevelDat(
                    file, Files.exists(file), LevelDat.read(old).isPresent()));
        }
        int version = read.get().dataVersion();
        return version > LoadRules.NEWEST_KNOWN ? Optional.of(new Note.NewerGame(file, version)) : Optional.empty();
    }
}
