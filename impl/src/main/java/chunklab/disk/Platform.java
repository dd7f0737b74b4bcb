package chunklab.disk;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** What operating systems and file systems do differently with names. */
final class Platform {
    static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    static final Platform HERE = new Platform(
            WINDOWS,
            millis -> new CompletableFuture<>()
                    .completeOnTimeout(null, millis, MILLISECONDS)
                    .join(),
            warning -> System.getLogger("chunklab").log(System.Logger.Level.WARNING, warning));

    /** The waits double from 1 ms, so they come to about four seconds. */
    private static final int LONGEST_WAIT_MILLIS = 2048;

    interface Call {
        void run() throws IOException;
    }

    private final boolean windows;
    private final IntConsumer waitMillis;
    private final Consumer<String> warnings;
    private final AtomicBoolean warned = new AtomicBoolean();

    Platform(boolean windows, IntConsumer waitMillis, Consumer<String> warnings) {
        this.windows = windows;
        this.waitMillis = waitMillis;
        this.warnings = warnings;
    }

    /**
     * Windows refuses a rename while a virus scanner or an indexer has either file open, with ERROR_ACCESS_DENIED or
     * ERROR_SHARING_VIOLATION. The JDK has no class for the second, and throws a plain FileSystemException.
     */
    void rename(Call move) throws IOException {
        for (int millis = 1; ; millis *= 2) {
            try {
                move.run();
                return;
            } catch (FileSystemException refused) {
                boolean mayPass =
                        refused instanceof AccessDeniedException || refused.getClass() == FileSystemException.class;
                if (!windows || !mayPass || millis > LONGEST_WAIT_MILLIS) {
                    throw refused;
                }
                waitMillis.accept(millis);
            }
        }
    }

    /**
     * Java cannot open a directory on Windows. Some network and FUSE file systems refuse the sync, with EINVAL or
     * ENOTSUP. Java gives only an error's words, so any that are not those count as a failure of the disk.
     */
    void syncDirectory(Path directory) throws IOException {
        if (windows) {
            return;
        }
        try (AsynchronousFileChannel names = RealFile.openChannel(directory, Set.of(StandardOpenOption.READ))) {
            names.force(true);
        } catch (FileSystemException unopened) {
            throw unopened;
        } catch (IOException failure) {
            if (!String.valueOf(failure.getMessage()).matches("Invalid argument|.* not supported")) {
                throw new IOException(directory + ": " + failure.getMessage(), failure);
            } else if (!warned.getAndSet(true)) {
                warnings.accept(directory + " is on a file system that cannot sync a directory, so a power cut may"
                        + " lose a new region file or a chunk of over 1 MB there");
            }
        }
    }
}
