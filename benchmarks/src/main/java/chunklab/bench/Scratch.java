package chunklab.bench;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A temporary folder that goes when it is closed, or when the process is told to stop. */
public final class Scratch implements Closeable {
    public static final String PROPERTY = "chunklab.scratch";

    private final Path folder;
    private final Thread onExit = new Thread(this::abandon);

    private Scratch(Path folder) {
        this.folder = folder;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** Not in the system's temporary folder, which may be memory, where a sync costs nothing. */
    public static Scratch create() throws IOException {
        return in(Path.of(System.getProperty(PROPERTY, ".")));
    }

    public static Scratch in(Path parent) throws IOException {
        return new Scratch(
                Files.createTempDirectory(parent, "chunklab-scratch-").toAbsolutePath());
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() throws IOException {
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            return;
        }
        delete();
    }

    /** Other threads still run, and may be writing, so one try is not enough. */
    private void abandon() {
        for (int tries = 0; tries < 50 && Files.exists(folder); tries++) {
            List<ProcessHandle> writers = ProcessHandle.current().descendants().toList();
            writers.forEach(ProcessHandle::destroyForcibly);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            try {
                delete();
            } catch (IOException | UncheckedIOException stillChanging) {
                // The next try sees what is left.
            }
        }
    }

    private void delete() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
