package chunklab.store;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.disk.SessionLock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The folder of one dimension, as a place in its world.
 *
 * @param disk asked first, so that nothing on the real file system is taken for part of a simulated world
 */
@Internal
public record DimensionFolder(Path path, Disk disk) {
    /** Refuses the root of a world from 26.1 on, where even the overworld is in a folder below. */
    public void checkIsOne() throws IOException {
        Path dimensions = path.resolve("dimensions");
        if (!disk.isReal(path) || !Files.isDirectory(dimensions)) {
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

    /** Of the game that last saved its world, but at most {@code newest}, which a new or simulated world gets too. */
    public int dataVersionUpTo(int newest) throws IOException {
        return disk.isReal(path) ? WorldVersion.upTo(newest, worlds(), path) : newest;
    }

    /** Keeps other processes out of the world, which it creates if need be. A simulated world has nothing to lock. */
    public Closeable lockWorld() throws IOException {
        if (!disk.isReal(path)) {
            return () -> {};
        }
        Path world = worlds().get(0);
        if (!disk.exists(world)) {
            disk.createDirectoriesDurably(world);
        }
        return SessionLock.hold(world, false);
    }

    private List<Path> worlds() throws IOException {
        Path absolute = path.toAbsolutePath();
        return StoreFolder.at(absolute.resolve(StoreFolder.Kind.CHUNKS.folderName()))
                .worlds();
    }
}
