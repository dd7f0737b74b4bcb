package chunklab.tune.logs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which files in a server's folder of logs are its own. Forge's debug logs repeat them, and mods keep theirs there too.
 *
 * @param passedOver how many others have a date in their names, and so may be its logs, renamed or packed another way
 */
record LogFolder(List<Path> files, int passedOver) {
    /** Old logs are often sorted into folders, by year and then by month. */
    private static final int FOLDERS_DEEP = 2;

    private static final Pattern WITH_A_DATE = Pattern.compile("(?!debug).*\\d{4}-\\d\\d-\\d\\d.*");

    /** A log is deleted once it is packed, so a packed one that still has its plain one beside it may be cut short. */
    private static final Comparator<Path> WHOLE_FIRST = Comparator.<Path, Boolean>comparing(
                    file -> file.toFile().length() == 0)
            .thenComparingInt(Path::getNameCount)
            .thenComparing(Comparator.naturalOrder());

    static LogFolder at(Path logs) throws IOException {
        List<Path> all = Files.isDirectory(logs) ? filesUnder(logs, FOLDERS_DEEP) : List.of();
        Map<LogName, Path> own = all.stream()
                .filter(file -> isOwn(file, logs))
                .sorted(WHOLE_FIRST)
                .collect(Collectors.toMap(LogName::of, file -> file, (first, second) -> first));
        long others = all.stream()
                .filter(file -> logs.equals(file.getParent()) && !isOwn(file, logs))
                .filter(file ->
                        WITH_A_DATE.matcher(String.valueOf(file.getFileName())).matches())
                .count();
        return new LogFolder(List.copyOf(own.values()), (int) others);
    }

    /** A mod's own folder may have a {@code latest.log}, or one for each day. Only the server numbers them. */
    private static boolean isOwn(Path file, Path logs) {
        LogName name = LogName.of(file);
        return logs.equals(file.getParent())
                ? file.endsWith("latest.log") || name.day().isPresent()
                : name.number() > 0;
    }

    private static List<Path> filesUnder(Path folder, int foldersDeep) throws IOException {
        List<Path> files = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                if (Files.isRegularFile(entry)) {
                    files.add(entry);
                } else if (foldersDeep > 0 && Files.isDirectory(entry) && Files.isReadable(entry)) {
                    files.addAll(filesUnder(entry, foldersDeep - 1));
                }
            }
        }
        return files;
    }
}
