package chunklab.tune.logs;

import chunklab.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that is taken from a server's logs.
 *
 * @param newest the last start
 * @param pregenerations oldest first
 * @param files how many were read
 */
public record ServerLogs(Startup newest, List<Pregeneration> pregenerations, int files, List<String> warnings) {
    public static final ServerLogs NONE = new ServerLogs(Startup.UNKNOWN, List.of(), 0, List.of());

    /** Unpacked, and counted from the newest file back. */
    private static final long MOST_BYTES = 256 << 20;

    private static final String LATEST = "latest.log";
    private static final Pattern DATED = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)-(\\d{1,9})\\.log(\\.gz)?");

    /** The logs in a server's folder of logs. Forge's debug logs repeat them, and are left out. */
    public static List<Path> filesIn(Path logs) throws IOException {
        if (!Files.isDirectory(logs)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(logs)) {
            return files.filter(file -> file.endsWith(LATEST) || dated(file).matches())
                    .filter(file -> !Files.exists(file.resolveSibling(file.getFileName() + ".gz")))
                    .filter(Files::isRegularFile)
                    .toList();
        }
    }

    /** A file that cannot be read to its end gives a warning. Files with other names than a server's count as newest. */
    public static ServerLogs read(List<Path> files) {
        return read(files, MOST_BYTES);
    }

    static ServerLogs read(List<Path> files, long mostBytes) {
        List<Path> unread = new ArrayList<>(files);
        unread.sort(Comparator.comparing(ServerLogs::age));
        List<String> warnings = new ArrayList<>();
        Deque<LogFile> oldestFirst = new ArrayDeque<>();
        for (long left = mostBytes; !unread.isEmpty(); ) {
            Path path = unread.remove(unread.size() - 1);
            LogFile file = new LogFile(path);
            oldestFirst.addFirst(file);
            try {
                if (!file.read(path, left)) {
                    warnings.add("Only " + (mostBytes >> 20) + " MiB of logs are read: not the end of " + file.name
                            + ", and nothing older.");
                    break;
                }
            } catch (IOException unreadable) {
                warnings.add(
                        "The log " + file.name + " could not be read to its end: " + Disk.reason(unreadable) + ".");
            }
            left -= file.bytesRead();
        }
        History history = new History();
        oldestFirst.forEach(file -> file.replayTo(history));
        return history.result(oldestFirst.size(), warnings);
    }

    /** Sorts by the date, and then by the number as a number. */
    private static String age(Path file) {
        Matcher dated = dated(file);
        return dated.matches() ? dated.group(1) + "0".repeat(9 - dated.group(2).length()) + dated.group(2) : "newest";
    }

    private static Matcher dated(Path file) {
        return DATED.matcher(String.valueOf(file.getFileName()));
    }
}
