package chunklab.worlds.survey;

import static java.util.Objects.requireNonNullElse;

import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.Worlds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An area, and the one dimension that it is in.
 *
 * @param stores those that the dimension has, terrain first, even if the path that was given is only one of them
 */
public record ChosenChunks(Area area, List<StoreFolder> stores) {
    private static final String OVERWORLD = "minecraft:overworld";
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "nether", "minecraft:the_nether",
            "DIM-1", "minecraft:the_nether",
            "end", "minecraft:the_end",
            "DIM1", "minecraft:the_end");

    /**
     * Without a {@code dimension}, it is the one that the path names, or else the overworld. Throws unless just one
     * folder can be meant.
     */
    public static ChosenChunks in(Worlds worlds, Area area, Optional<String> dimension) throws IOException {
        WorldFolder world = worlds.main().stores().isEmpty() ? worlds.all() : worlds.main();
        String wanted = dimension.or(() -> namedByPath(world)).orElse(OVERWORLD);
        List<StoreFolder> found = withId(world, wanted);
        if (found.isEmpty() && dimension.isPresent()) {
            // A mod's dimension, in a folder that the game itself would not find.
            found = withId(worlds.all(), wanted);
        }
        List<Path> folders =
                found.stream().map(ChosenChunks::folderOf).distinct().toList();
        if (folders.isEmpty()) {
            throw new IOException(world.folder() + " has no dimension " + wanted + "; it has "
                    + worlds.all().stores().stream()
                            .map(StoreFolder::dimension)
                            .distinct()
                            .reduce((some, next) -> some + ", " + next)
                            .orElse("none"));
        } else if (folders.size() > 1) {
            throw new IOException(wanted + " is in several folders; give one of them as the path: "
                    + found.stream().map(store -> store.path().toString()).collect(Collectors.joining(", ")));
        }
        return new ChosenChunks(area, withSiblings(found.get(0)));
    }

    public String dimension() {
        return stores.get(0).dimension();
    }

    /** Bukkit keeps the nether and the end in worlds of their own, so such a world names a dimension too. */
    private static Optional<String> namedByPath(WorldFolder world) {
        Path path = world.folder();
        String name = String.valueOf(path.getFileName());
        return world.stores().stream()
                .filter(store -> store.path().equals(path) || folderOf(store).equals(path))
                .map(StoreFolder::dimension)
                .findFirst()
                .or(() -> Map.of("_nether", "minecraft:the_nether", "_the_end", "minecraft:the_end").entrySet().stream()
                        .filter(suffix -> name.endsWith(suffix.getKey())
                                && withId(world, OVERWORLD).isEmpty())
                        .map(Map.Entry::getValue)
                        .findFirst());
    }

    private static List<StoreFolder> withId(WorldFolder world, String name) {
        List<String> ids = List.of(name, "minecraft:" + name, OTHER_NAMES.getOrDefault(name, name));
        return world.stores().stream()
                .filter(store -> ids.contains(store.dimension()))
                .toList();
    }

    private static Path folderOf(StoreFolder store) {
        Path path = store.path();
        return path.endsWith(store.kind().folderName()) ? requireNonNullElse(path.getParent(), path) : path;
    }

    private static List<StoreFolder> withSiblings(StoreFolder store) {
        if (!store.path().endsWith(store.kind().folderName())) {
            return List.of(store);
        }
        List<StoreFolder> stores = new ArrayList<>();
        for (StoreFolder.Kind kind : StoreFolder.Kind.values()) {
            Path sibling = store.path().resolveSibling(kind.folderName());
            if (Files.isDirectory(sibling)) {
                stores.add(new StoreFolder(store.dimension(), kind, sibling));
            }
        }
        return stores;
    }
}
