package chunklab.store;

import static java.util.Objects.requireNonNull;

import chunklab.disk.WorldTops;
import chunklab.grid.RegionPos;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One folder of region files in a world.
 *
 * @param dimension an id such as {@code minecraft:overworld}, or else the path of its folder in its world
 */
public record StoreFolder(String dimension, Kind kind, Path path) {
    /** Far enough for a server folder, its world, and a dimension with a path of several parts. */
    private static final int MAX_DEPTH = 8;

    private static final String OVERWORLD = "minecraft:overworld";

    public enum Kind {
        CHUNKS("region"),
        ENTITIES("entities"),
        POI("poi");

        private final String folderName;

        Kind(String folderName) {
            this.folderName = folderName;
        }

        public String folderName() {
            return folderName;
        }
    }

    /**
     * The stores of a world, a dimension or one store, in any of the game's layouts. For a Bukkit world these include
     * its siblings {@code _nether} and {@code _the_end}. Only reads, and follows links.
     */
    static List<StoreFolder> findIn(Path top) throws IOException {
        List<StoreFolder> found = new ArrayList<>();
        search(top, 0, found);
        for (Path way : List.of(top, top.toRealPath())) {
            for (String suffix : List.of("_nether", "_the_end")) {
                List<StoreFolder> beside = new ArrayList<>();
                search(way.resolveSibling(way.getFileName() + suffix), 0, beside);
                // One with an overworld is a world of its own, whatever its name.
                if (beside.stream()
                        .noneMatch(store -> store.kind == Kind.CHUNKS && store.dimension.equals(OVERWORLD))) {
                    found.addAll(beside);
                }
            }
        }
        if (found.isEmpty() && !regionsIn(top).isEmpty()) {
            found.add(at(top));
        }
        // Links can lead to one store by two ways.
        Map<Path, StoreFolder> distinct = new LinkedHashMap<>();
        for (StoreFolder store : found) {
            distinct.putIfAbsent(store.path.toRealPath(), store);
        }
        return List.copyOf(distinct.values());
    }

    /** The store in this folder. One that is not named like any of the game's counts as terrain. */
    public static StoreFolder at(Path folder) {
        Kind kind = Arrays.stream(Kind.values())
                .filter(candidate -> folder.endsWith(candidate.folderName))
                .findFirst()
                .orElse(Kind.CHUNKS);
        Path parent = Objects.requireNonNullElse(folder.getParent(), folder);
        return new StoreFolder(dimensionOf(folder.endsWith(kind.folderName) ? parent : folder), kind, folder);
    }

    /** The top folder of its world, or two if a link leads here. Where no file marks one, it goes by names alone. */
    List<Path> worlds() throws IOException {
        List<Path> marked = WorldTops.of(path);
        Path folder = path.endsWith(kind.folderName) ? requireNonNull(path.getParent()) : path;
        int up = partsAfterDimensions(folder)
                .map(parts -> parts.size() + 1)
                .orElse(String.valueOf(folder.getFileName()).matches("DIM-?\\d+") ? 1 : 0);
        return marked.isEmpty() ? List.of(folder.resolve("../".repeat(up)).normalize()) : marked;
    }

    /** The regions that have a file here, in order. Other files are passed over. */
    public List<RegionPos> regions() throws IOException {
        return regionsIn(path);
    }

    private static List<RegionPos> regionsIn(Path folder) throws IOException {
        return children(folder).stream()
                .flatMap(file -> RegionPos.ofFileName(String.valueOf(file.getFileName())).stream())
                .sorted(Comparator.comparingInt(RegionPos::z).thenComparingInt(RegionPos::x))
                .toList();
    }

    private static void search(Path folder, int depth, List<StoreFolder> found) throws IOException {
        if (depth > MAX_DEPTH || !Files.isDirectory(folder)) {
            return;
        }
        int partsOfId = partsAfterDimensions(folder).map(List::size).orElse(-1);
        Set<Path> stores = new HashSet<>();
        // A namespace holds only dimensions, even one that is named like a store.
        for (Kind kind : partsOfId == 0 || partsOfId == 1 ? List.<Kind>of() : List.of(Kind.values())) {
            Path store = folder.resolve(kind.folderName);
            if (Files.isDirectory(store)) {
                stores.add(store);
                found.add(new StoreFolder(dimensionOf(folder), kind, store));
            } else if (Files.isSymbolicLink(store)) {
                throw new IOException(store + " is a link that leads to no folder");
            }
        }
        for (Path child : children(folder)) {
            String name = String.valueOf(child.getFileName());
            if (partsOfId >= 0
                    ? !stores.contains(child) && !isTopFolder(child)
                    : name.equals("dimensions") || name.matches("DIM-?\\d+")) {
                search(child, depth + 1, found);
            }
        }
    }

    /** A dimension under a world's {@code dimensions} may have a {@code level.dat} too. */
    private static boolean isTopFolder(Path folder) {
        return Files.exists(folder.resolve("server.properties"))
                || (hasLevelDat(folder)
                        && upFrom(folder)
                                .noneMatch(at ->
                                        at.endsWith("dimensions") && Files.exists(at.resolveSibling("level.dat"))));
    }

    private static boolean hasLevelDat(Path folder) {
        return Files.exists(folder.resolve("level.dat"));
    }

    private static Stream<Path> upFrom(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent);
    }

    private static String dimensionOf(Path folder) {
        String name = String.valueOf(folder.getFileName());
        List<String> parts = partsAfterDimensions(folder).orElse(List.of());
        if (parts.size() >= 2) {
            return parts.get(0) + ":" + String.join("/", parts.subList(1, parts.size()));
        }
        return switch (name) {
            case "DIM-1" -> "minecraft:the_nether";
            case "DIM1" -> "minecraft:the_end";
            default -> name.matches("DIM-?\\d+") ? name : pathInItsWorld(folder);
        };
    }

    /** A mod may give a dimension's folder any name. */
    private static String pathInItsWorld(Path folder) {
        return upFrom(folder)
                .filter(StoreFolder::hasLevelDat)
                .findFirst()
                .filter(world -> !world.equals(folder))
                .map(world -> world.relativize(folder).toString().replace(File.separatorChar, '/'))
                .orElse(OVERWORLD);
    }

    /** The names from {@code dimensions} down to this folder. Empty if there is no such folder within its world. */
    private static Optional<List<String>> partsAfterDimensions(Path folder) {
        List<String> parts = new ArrayList<>();
        for (Path at = folder; at != null && !isTopFolder(at); at = at.getParent()) {
            if (at.endsWith("dimensions")) {
                return Optional.of(parts);
            }
            parts.add(0, String.valueOf(at.getFileName()));
        }
        return Optional.empty();
    }

    static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
