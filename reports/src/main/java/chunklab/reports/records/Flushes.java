package chunklab.reports.records;

import java.util.Map;

/**
 * What the write modes ask of the disk. The JDK opens a file with O_DSYNC on every Unix, but on macOS its
 * {@code force} is fcntl(F_FULLFSYNC), and by Apple's fsync(2) and fcntl(2) only that empties the drive's own cache.
 */
public final class Flushes {
    static final String MAC_WARNING = "On macOS, synchronous writes were timed as the game makes them, with DSYNC,"
            + " against writes with no flush. DSYNC does not empty the drive's cache there, so it costs less than a"
            + " full flush, and a power cut can do more harm than the crash verdicts say.";

    private Flushes() {}

    /** Of the machine that measured, which need not be the one that draws the page. */
    static boolean onMac(Map<String, String> setup) {
        return setup.getOrDefault("System", "").startsWith("Mac");
    }

    public static String compared(Map<String, String> setup) {
        return "sync is the game with synchronous writes (DSYNC), and unsynced without. batched is this library's, and"
                + " not in the game: it flushes once for many writes, with Java's force."
                + (onMac(setup)
                        ? " On macOS the two do not flush alike: force (F_FULLFSYNC) empties the drive's cache and DSYNC"
                                + " does not, so batched pays for more safety than sync gives."
                        : "");
    }
}
