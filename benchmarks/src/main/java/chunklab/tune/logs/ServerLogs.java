package chunklab.tune.logs;

import chunklab.disk.Disk;
import chunklab.reports.text.Numbers;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * All that is taken from a server's logs.
 *
 * @param newest the last start
 * @param workersSeen the most of the game's own workers that wrote to the log at one time since then
 * @param pregenerations oldest first
 * @param troubles the most urgent first
 * @param files how many were read
 * @param warnings each is a reason to think that {@code troubles} may not be all
 */
public record ServerLogs(
        Startup newest,
        int workersSeen,
        List<Pregeneration> pregenerations,
        List<LoggedTrouble> troubles,
        int files,
        List<String> warnings) {
    public static final ServerLogs NONE = new ServerLogs(Startup.UNKNOWN, 0, List.of(), List.of(), 0, List.of());

    /** Unpacked, and counted from the newest file back. */
    private static final long MOST_BYTES = 256 << 20;

    private static final int RECENT_DAYS = 7;

    private static final String MAY_BE_MORE = " There may be more trouble than is counted.";

    /** Those in a server's folder, with a warning of what else there may tell of trouble. */
    public static ServerLogs ofServer(Path folder) throws IOException {
        LogFolder logs = LogFolder.at(folder.resolve("logs"));
        ServerLogs read = read(logs.files());
        List<String> warnings = new ArrayList<>();
        CrashReports.after(longAgo(logs.files().stream()), folder.resolve("crash-reports"))
                .ifPresent(warnings::add);
        warnings.addAll(read.warnings);
        if (logs.passedOver() > 0) {
            warnings.add("Passed over " + Numbers.count(logs.passedOver(), "dated file")
                    + " in logs: only latest.log and names such as 2025-01-31-1.log.gz are read." + MAY_BE_MORE);
        }
        return new ServerLogs(read.newest, read.workersSeen, read.pregenerations, read.troubles, read.files, warnings);
    }

    public static List<Path> filesIn(Path logs) throws IOException {
        return LogFolder.at(logs).files();
    }

    public Optional<LoggedTrouble> trouble(TroubleKind kind) {
        return troubles.stream().filter(trouble -> trouble.kind() == kind).findFirst();
    }

    /** A file that cannot be read to its end gives a warning. Files with other names than a server's count as newest. */
    public static ServerLogs read(List<Path> files) {
        return read(files, MOST_BYTES);
    }

    static ServerLogs read(List<Path> files, long mostBytes) {
        List<LogFile> all = files.stream()
                .sorted(Comparator.comparing(LogName::of, LogName.OLDEST_FIRST))
                .map(LogFile::new)
                .toList();
        List<String> warnings = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        int oldest = all.size();
        for (long left = mostBytes; oldest > 0 && warnings.isEmpty(); ) {
            LogFile file = all.get(--oldest);
            try {
                if (!file.read(left)) {
                    warnings.add("Only " + (mostBytes >> 20) + " MiB of logs are read: part of " + file.name()
                            + ", and nothing older." + MAY_BE_MORE);
                } else if (file.hasAnUnknownLayout()) {
                    failures.add(file.name() + " has lines of a form that is not known");
                }
            } catch (EOFException | ZipException damaged) {
                failures.add(file.name() + " is cut short or damaged");
            } catch (IOException unreadable) {
                failures.add(file.name() + " could not be read (" + Disk.reason(unreadable) + ")");
            }
            left -= file.bytesRead();
        }
        if (!failures.isEmpty()) {
            warnings.add("The log " + failures.get(0)
                    + (failures.size() > 1 ? ", and " + (failures.size() - 1) + " more could not be read whole" : "")
                    + "." + MAY_BE_MORE);
        }
        List<LogFile> read = all.subList(oldest, all.size());
        if (warnings.isEmpty() && !read.isEmpty() && read.stream().noneMatch(LogFile::hasEntries)) {
            warnings.add("The logs are empty, so nothing is known of lag or other trouble.");
        }
        History history = new History();
        read.forEach(file -> file.replayTo(history));
        return new ServerLogs(
                history.newestStart(),
                history.workersSeen(),
                history.pregenerations(),
                troubles(read),
                read.size(),
                warnings);
    }

    /** Recent is by the logs' own dates, so that a server that has stood still since it failed is still told of it. */
    private static LocalDate longAgo(Stream<Path> files) {
        return files.flatMap(file -> LogName.of(file).day().stream())
                .max(Comparator.naturalOrder())
                .orElse(LocalDate.EPOCH)
                .minusDays(RECENT_DAYS);
    }

    private static List<LoggedTrouble> troubles(List<LogFile> oldestFirst) {
        LocalDate longAgo = longAgo(oldestFirst.stream().map(file -> file.path));
        Map<TroubleKind, TroubleCount> counts = new EnumMap<>(TroubleKind.class);
        Map<TroubleKind, LoggedTrouble> troubles = new EnumMap<>(TroubleKind.class);
        for (LogFile file : oldestFirst) {
            boolean recent = LogName.of(file.path).day().orElse(LocalDate.MAX).isAfter(longAgo);
            file.troubles().forEach((kind, inFile) -> {
                TroubleCount count = counts.computeIfAbsent(kind, unused -> new TroubleCount());
                count.addAll(inFile);
                troubles.put(kind, count.as(kind, file.name(), recent));
            });
        }
        return troubles.values().stream()
                .sorted(Comparator.comparing(trouble -> !trouble.recent()))
                .toList();
    }
}
