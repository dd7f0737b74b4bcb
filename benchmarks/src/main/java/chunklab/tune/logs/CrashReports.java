package chunklab.tune.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import chunklab.reports.text.Numbers;
import chunklab.worlds.server.ConfigFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells of the reports that the game writes when it crashes. They are not counted as troubles, since the log of that day
 * tells of the same event. But only the report has the stack of a server that the game's own watchdog stopped.
 */
final class CrashReports {
    private static final Pattern NAME =
            Pattern.compile("crash-\\d{4}-\\d\\d-\\d\\d_\\d\\d\\.\\d\\d\\.\\d\\d-(?:server|fml)\\.txt");
    private static final int HEAD_BYTES = 1 << 16;

    private CrashReports() {}

    /** A warning, if there is a report of a later day. */
    static Optional<String> after(LocalDate day, Path folder) {
        if (Files.isDirectory(folder) && !Files.isReadable(folder)) {
            return Optional.of("The folder " + folder.getFileName() + " could not be read.");
        }
        List<String> recent = ConfigFiles.list(folder).stream()
                .map(file -> String.valueOf(file.getFileName()))
                .filter(name -> NAME.matcher(name).matches() && name.compareTo("crash-" + day.plusDays(1)) > 0)
                .sorted()
                .toList();
        if (recent.isEmpty()) {
            return Optional.empty();
        }
        String newest = recent.get(recent.size() - 1);
        return Optional.of("The server crashed"
                + (recent.size() > 1
                        ? ", and left " + Numbers.count(recent.size(), "report") + ". The newest is "
                        : ". See ")
                + folder.getFileName() + "/" + newest + causeIn(folder.resolve(newest)) + ".");
    }

    private static String causeIn(Path report) {
        List<String> error;
        try (InputStream in = Files.newInputStream(report)) {
            // The error and its stack come after the description. The other threads' stacks come after them.
            error = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1)
                    .lines()
                    .dropWhile(line -> !line.startsWith("Description: "))
                    .takeWhile(line -> !line.startsWith("A detailed walkthrough"))
                    .toList();
        } catch (IOException unreadable) {
            return ", which could not be read";
        }
        if (error.contains("Description: Watching Server")) {
            return error.stream().anyMatch(TroubleWatch.WAITS_FOR_A_CHUNK.asPredicate())
                    ? ": it stood still, waiting for a chunk"
                    : ": it stood still";
        }
        return error.stream()
                .flatMap(line -> Sighting.in(line).stream())
                .map(sighting -> switch (sighting.kind()) {
                    case OUT_OF_MEMORY -> ": it ran out of memory";
                    case DISK_FULL -> ": the disk was full";
                    default -> "";
                })
                .findFirst()
                .orElse("");
    }
}
