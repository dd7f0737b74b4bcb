package chunklab.store;

import static java.util.Objects.requireNonNull;

import chunklab.grid.RegionPos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One folder of region files in a world.
 *
 * @param dimension an id such as {@code minecraft:overworld}
 */
public record StoreFolder(String dimension, Kind kind, Path path) {
    /** Far enough for a server folder, its world, and a dimension with a path of several parts. */
    private static final int MAX_DEPTH = 8;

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
    static List<StoreFolder> findIn(Path folder) throws IOException {
        Path top = folder.toAbsolutePath().normalize();
        List<StoreFolder> found = new ArrayList<>();
        search(top, 0, found);
        for (String suffix : List.of("_nether", "_the_end")) {
            search(top.resolveSibling(top.getFileName() + suffix), 0, found);
        }
        if (found.isEmpty() && Files.isDirectory(top) && !regionsIn(top).isEmpty()) {
            found.add(at(top));
        }
        // Links can lead to one store by two ways.
        Map<Path, StoreFolder> distinct = new LinkedHashMap<>();
        for (StoreFolder store : found) {
            distinct.putIfAbsent(store.path.toRealPath(), store);
        }
        return List.copyOf(distinct.values());
    }

    /** A folder of any other name counts as terrain. */
    static StoreFolder at(Path folder) {
        Kind kind = Arrays.stream(Kind.values())
                .filter(candidate -> folder.endsWith(candidate.folderName))
                .findFirst()
                .orElse(Kind.CHUNKS);
        return new StoreFolder(dimensionOf(Objects.requireNonNullElse(folder.getParent(), folder)), kind, folder);
    }

    /** Where the world's top folder would be, going by names alone. */
    Path worldByLayout() {
        Path folder = path.endsWith(kind.folderName) ? requireNonNull(path.getParent()) : path;
        int up = partsAfterDimensions(folder)
                .map(parts -> parts.size() + 1)
                .orElse(String.valueOf(folder.getFileName()).matches("DIM-?\\d+") ? 1 : 0);
        return folder.resolve("../".repeat(up)).normalize();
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
        int before = found.size();
        for (Kind kind : Kind.values()) {
            if (Files.isDirectory(folder.resolve(kind.folderName))) {
                found.add(new StoreFolder(dimensionOf(folder), kind, folder.resolve(kind.folderName)));
            }
        }
        boolean amongDimensions =
                found.size() == before && partsAfterDimensions(folder).isPresent();
        for (Path child : children(folder)) {
            String name = String.valueOf(child.getFileName());
            if (amongDimensions || name.equals("dimensions") || name.matches("DIM-?\\d+")) {
                search(child, depth + 1, found);
            }
        }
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
            default -> name.matches("DIM-?\\d+") ? name : "minecraft:overworld";
        };
    }

    private static Optional<List<String>> partsAfterDimensions(Path folder) {
        List<String> parts = new ArrayList<>();
        folder.forEach(part -> parts.add(part.toString()));
        int at = parts.lastIndexOf("dimensions");
        return at < 0 ? Optional.empty() : Optional.of(parts.subList(at + 1, parts.size()));
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
