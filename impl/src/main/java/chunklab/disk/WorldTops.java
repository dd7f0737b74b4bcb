package chunklab.disk;

import chunklab.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Which world a folder of region files is in, by the files that mark a world's top folder. With a link on the way there
 * may be two answers, since a server may take either way.
 */
@Internal
public final class WorldTops {
    private WorldTops() {}

    /** At most one for each way. None if nothing marks a world. */
    public static List<Path> of(Path folder) throws IOException {
        return waysTo(folder).flatMap(way -> marked(way).limit(1)).distinct().toList();
    }

    /** Some servers give a dimension a level.dat of its own, and keep their lock farther up. A writer takes both. */
    static List<Path> toLock(Path folder) throws IOException {
        return waysTo(folder).flatMap(WorldTops::marked).distinct().toList();
    }

    private static Stream<Path> waysTo(Path folder) throws IOException {
        Path resolved = Disk.real().resolved(folder);
        Path spelt = folder.toAbsolutePath().normalize();
        // After a link, ".." is not the folder that is written before it.
        return Disk.real().resolved(spelt).equals(resolved) ? Stream.of(spelt, resolved) : Stream.of(resolved);
    }

    /** The nearest level.dat, and then a lock file where the game's layouts put one: farther up it may be anyone's. */
    private static Stream<Path> marked(Path folder) {
        List<Path> upwards =
                Stream.iterate(folder, Objects::nonNull, Path::getParent).toList();
        Stream<Path> aboveADimension = upwards.stream()
                .filter(at -> String.valueOf(at.getFileName()).matches("dimensions|DIM-?\\d+"))
                .map(Path::getParent);
        return Stream.concat(
                firstWith("level.dat", upwards.stream()),
                firstWith(
                        SessionLock.NAME,
                        Stream.concat(aboveADimension, upwards.stream().limit(3))));
    }

    private static Stream<Path> firstWith(String file, Stream<Path> folders) {
        return folders.filter(folder -> Files.exists(folder.resolve(file))).limit(1);
    }
}
