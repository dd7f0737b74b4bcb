package chunklab.conform;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;

/** The temporary folder of a run. It goes when the run ends, or when the process is told to stop. */
final class Workspace implements Closeable {
    private final Path root = Files.createTempDirectory("chunklab-conform").toRealPath();
    private final Thread onExit = new Thread(() -> delete(root));
    private int made;

    Workspace() throws IOException {
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** No two have the same path, so a driver that remembers one cannot be misled. */
    Path newFolder() throws IOException {
        return Files.createDirectory(root.resolve(String.valueOf(++made)));
    }

    /** As much as will go: on Windows a driver that hangs still holds its files. No link is followed. */
    static void delete(Path path) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (File inside : Objects.requireNonNullElse(path.toFile().listFiles(), new File[0])) {
                delete(inside.toPath());
            }
        }
        path.toFile().delete();
    }

    @Override
    public void close() {
        delete(root);
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            // The hook is doing the same.
        }
    }
}
