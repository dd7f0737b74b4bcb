package chunklab.disk;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** What operating systems and file systems do differently with names. */
final class Platform {
    static final Platform HERE = new Platform(
            System.getProperty("os.name", "").startsWith("Windows"),
            Platform::sleep,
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

    /** Java cannot open a directory on Windows. Some network and FUSE file systems refuse the sync, with EINVAL. */
    void syncDirectory(Path directory) throws IOException {
        if (windows) {
            return;
        }
        try (RealFile names = RealFile.open(directory, StandardOpenOption.READ)) {
            try {
                names.channel().force(true);
            } catch (IOException failure) {
                if (!meansUnsupported(String.valueOf(failure.getMessage()))) {
                    throw names.named(failure);
                } else if (!warned.getAndSet(true)) {
                    warnings.accept(directory + " is on a file system that cannot sync a directory, so a power cut may"
                            + " lose a new region file or a chunk of over 1 MB there");
                }
            }
        }
    }

    /** Java gives no error number, only its words in the user's language. Syncing /dev/null gives those of EINVAL. */
    private static boolean meansUnsupported(String error) throws IOException {
        if (error.contains("Invalid argument") || error.contains("not supported")) {
            return true;
        }
        try (RealFile device = RealFile.open(Path.of("/dev/null"), StandardOpenOption.READ)) {
            device.channel().force(true);
            return false;
        } catch (IOException invalid) {
            return error.equals(invalid.getMessage());
        }
    }

    private static void sleep(int millis) {
        boolean interrupted = Thread.interrupted();
        try {
            Thread.sleep(millis);
        } catch (InterruptedException keptForTheCaller) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
