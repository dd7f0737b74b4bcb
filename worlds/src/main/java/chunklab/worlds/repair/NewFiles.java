package chunklab.worlds.repair;

import static java.util.Objects.requireNonNull;

import chunklab.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;

/** Makes what a repair adds to a world its owner's, so that the server can write it after a run as root. */
final class NewFiles {
    private NewFiles() {}

    static void createFolderOf(Path file, Disk disk) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (!disk.exists(folder)) {
            createFolderOf(folder, disk);
            disk.createDirectoriesDurably(folder);
            disk.copyOwnerAndMode(requireNonNull(folder.getParent()), folder);
        }
    }

    /** The repair holds the world's lock, so that file is there, and is the owner's. */
    static void giveToOwnerOf(Path world, Path file, Disk disk) throws IOException {
        Path model = world.resolve("session.lock");
        if (disk.exists(model) && disk.exists(file)) {
            disk.copyOwnerAndMode(model, file);
        }
    }
}
