package chunklab.store;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.disk.SoleWriter;
import chunklab.disk.WorldTops;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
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
        Path below = path.resolve("dimensions");
        if (disk.isReal(path) && Files.isDirectory(below)) {
            try (Stream<Path> folders = Files.find(below, 2, (found, attributes) -> Files.isDirectory(found))) {
                String dimensions = folders.filter(one -> below.relativize(one).getNameCount() == 2)
                        .map(Path::toString)
                        .sorted()
                        .collect(Collectors.joining(", "));
                // Older worlds keep the dimensions of data packs there, beside an overworld at the top.
                boolean isOlder =
                        Files.exists(path.resolve("region")) && !Files.exists(below.resolve("minecraft/overworld"));
                if (!dimensions.isEmpty() && !isOlder) {
                    throw new IOException(path + " is a world, not a dimension; open one of " + dimensions);
                }
            }
        }
    }

    /** By the names that the game gives their folders, before 26.1 and since. */
    public boolean isNetherOrEnd() {
        Path absolute = path.toAbsolutePath().normalize();
        return Stream.of("DIM-1", "DIM1", "the_nether", "the_end").anyMatch(absolute::endsWith);
    }

    /** The DataVersion in its world's level.dat, if there is one. */
    public OptionalInt statedVersion() throws IOException {
        return disk.isReal(path) ? LevelDat.oldestVersionIn(worlds()) : OptionalInt.empty();
    }

    /** Its world's DataVersion, but at most {@code newest}. A new or a simulated world gets {@code newest}. */
    public int dataVersionUpTo(int newest) throws IOException {
        OptionalInt stated = statedVersion();
        // A mod's dimension may have a folder that a search of its world does not find.
        return stated.isEmpty() && disk.isReal(path)
                ? WorldVersion.ofChunksUpTo(newest, List.of(path, worlds().get(0)))
                : Math.min(newest, stated.orElse(newest));
    }

    /** Keeps other processes out of the world, which it creates if need be. A simulated world has nothing to lock. */
    public void lockWorld(SoleWriter writer) throws IOException {
        if (disk.isReal(path)) {
            Path world = worlds().get(0);
            if (!disk.exists(world)) {
                disk.createDirectoriesDurably(world);
            }
            writer.lockWorld(world);
        }
    }

    private List<Path> worlds() throws IOException {
        List<Path> marked = WorldTops.of(path.resolve("region"));
        return marked.isEmpty()
                ? StoreFolder.at(disk.resolved(path).resolve("region")).worlds()
                : marked;
    }
}
