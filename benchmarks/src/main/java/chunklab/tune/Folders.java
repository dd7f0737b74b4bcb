package chunklab.tune;

import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Where things lie in relation to the world that a command was given. */
final class Folders {
    private Folders() {}

    /** Throws if {@code target} is in the world, or in a store that is linked from there. */
    static void checkOutside(String flag, Path target, WorldFolder world) throws IOException {
        Path real = realOf(target.toAbsolutePath().normalize());
        for (Path folder : Stream.of(
                        world.roots(),
                        world.stores().stream().map(StoreFolder::path).toList())
                .flatMap(List::stream)
                .toList()) {
            if (real.startsWith(folder.toRealPath())) {
                throw new IOException(target + " is inside " + folder + ", where nothing is written; give " + flag
                        + " a folder outside it");
            }
        }
    }

    /** The folder that holds the world, or what was given if that holds the world. */
    static Path beside(Path given, WorldFolder world) throws IOException {
        Path top = given.toRealPath();
        for (Path root : world.roots()) {
            top = top.startsWith(root.toRealPath()) ? root.toRealPath() : top;
        }
        return Objects.requireNonNullElse(top.getParent(), top);
    }

    /** The folder with {@code level.dat}. */
    static Path top(WorldFolder world) throws IOException {
        return world.roots().stream().findFirst().orElse(world.folder());
    }

    /** One that is on the disk that the world's chunks are written to. */
    static Path ofChunks(WorldFolder world) {
        return world.stores().stream().map(StoreFolder::path).findFirst().orElse(world.folder());
    }

    private static Path realOf(Path path) throws IOException {
        Path parent = path.getParent();
        return Files.exists(path) || parent == null
                ? path.toRealPath()
                : realOf(parent).resolve(path.getFileName());
    }
}
