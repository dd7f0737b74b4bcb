package chunklab.tune.logs;

import chunklab.disk.Disk;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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

    /**
     * The logs in a server's folder of logs. Forge's debug logs repeat them, and are left out. A log is deleted once it
     * is packed, so a packed one that still has its plain one beside it may be cut short.
     */
    public static List<Path> filesIn(Path logs) throws IOException {
        if (!Files.isDirectory(logs)) {
            return List.of();
        }
        Comparator<Path> wholeFirst = Comparator.<Path, Boolean>comparing(
                        file -> file.toFile().length() == 0)
                .thenComparing(Comparator.naturalOrder());
        try (Stream<Path> files = Files.list(logs)) {
            return List.copyOf(files.filter(file -> file.endsWith("latest.log")
                            || LogName.of(file).day().isPresent())
                    .filter(Files::isRegularFile)
                    .sorted(wholeFirst)
                    .collect(Collectors.toMap(LogName::of, file -> file, (first, second) -> first))
                    .values());
        }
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
                            + ", and nothing older. There may be more trouble than is counted.");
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
                    + ". There may be more trouble than is counted.");
        }
        List<LogFile> read = all.subList(oldest, all.size());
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
    private static List<LoggedTrouble> troubles(List<LogFile> oldestFirst) {
        LocalDate longAgo = oldestFirst.stream()
                .flatMap(file -> LogName.of(file.path).day().stream())
                .max(Comparator.naturalOrder())
                .orElse(LocalDate.EPOCH)
                .minusDays(RECENT_DAYS);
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
