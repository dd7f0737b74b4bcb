package chunklab.store;

import chunklab.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The folder of one dimension, as a place in its world. Public only so that {@code chunklab.level} can reach it.
 *
 * @param disk asked first, so that nothing on the real file system is taken for part of a simulated world
 */
public record DimensionFolder(Path path, Disk disk) {
    /** Refuses the root of a world from 26.1 on, where even the overworld is in a folder below. */
    public void checkIsOne() throws IOException {
        Path dimensions = path.resolve("dimensions");
        if (!isReal(dimensions)) {
            return;
        }
        List<String> names;
        try (Stream<Path> folders = Files.find(dimensions, 2, (found, attributes) -> Files.isDirectory(found))) {
            names = folders.filter(folder -> folder.getNameCount() == dimensions.getNameCount() + 2)
                    .map(Path::toString)
                    .sorted()
                    .toList();
        }
        // Older worlds keep the dimensions of data packs there, beside an overworld at the top.
        if (Files.exists(dimensions.resolve("minecraft/overworld"))
                || (!names.isEmpty() && !Files.exists(path.resolve("region")))) {
            throw new IOException(path + " is a world, not a dimension; open one of " + String.join(", ", names));
        }
    }

    /** By the names that the game gives their folders, before 26.1 and since. */
    public boolean isNetherOrEnd() {
        return Stream.of("DIM-1", "DIM1", "the_nether", "the_end")
                .anyMatch(path.toAbsolutePath().normalize()::endsWith);
    }

    /** Keeps other processes out of the world, which it creates if need be. A simulated world has nothing to lock. */
    public Closeable lockWorld() throws IOException {
        Path absolute = path.toAbsolutePath().normalize();
        List<Path> roots = possibleRoots(absolute);
        if (isReal(absolute)) {
            roots.addAll(possibleRoots(absolute.toRealPath()));
        }
        for (String mark : List.of("session.lock", "level.dat")) {
            for (Path root : roots) {
                if (isReal(root.resolve(mark))) {
                    return WorldLock.share(root);
                }
            }
        }
        if (!disk.equals(Disk.real())) {
            // A real folder may have the same path as a simulated one.
            return () -> {};
        }
        // Where the upgrader takes its lock in a world that has neither file.
        Path root = StoreFolder.at(absolute.resolve("region")).worldByLayout();
        disk.createDirectoriesDurably(root);
        return WorldLock.share(root);
    }

    private boolean isReal(Path file) {
        return disk.exists(file) && Files.exists(file);
    }

    /** The folder itself, its parent as with DIM1, and the parent of a folder named "dimensions" above it. */
    private static List<Path> possibleRoots(Path dimension) {
        List<Path> roots = new ArrayList<>(List.of(dimension));
        for (Path at = dimension; at.getParent() != null; at = at.getParent()) {
            if (at.equals(dimension) || at.endsWith("dimensions")) {
                roots.add(at.getParent());
            }
        }
        return roots;
    }
}
