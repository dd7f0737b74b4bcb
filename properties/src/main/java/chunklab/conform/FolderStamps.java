package chunklab.conform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The size and the time of each file in a folder, which show whether anything has written there. */
record FolderStamps(Map<String, String> byName) {
    private static final Instant LONG_AGO = Instant.parse("2024-01-01T00:00:00Z");

    /** So that a write shows however coarse the clock is. Files that replace others get a later {@code hour}. */
    static void backdate(Path folder, int hour) throws IOException {
        for (Path file : GameReader.list(folder)) {
            Files.setLastModifiedTime(file, FileTime.from(LONG_AGO.plusSeconds(3600L * hour)));
        }
    }

    static FolderStamps of(Path folder) throws IOException {
        Map<String, String> stamps = new TreeMap<>();
        for (Path file : GameReader.list(folder)) {
            // Not through Files, which throws if a driver's thread has just removed the file.
            stamps.put(
                    String.valueOf(file.getFileName()),
                    file.toFile().length() + " " + file.toFile().lastModified());
        }
        return new FolderStamps(stamps);
    }

    /** Such as "created r.1.0.mca". */
    Optional<String> firstChangeIn(Path folder) throws IOException {
        Map<String, String> now = of(folder).byName;
        Map<String, String> all = new TreeMap<>(now);
        all.putAll(byName);
        return all.keySet().stream()
                .filter(name -> !String.valueOf(now.get(name)).equals(byName.get(name)))
                .findFirst()
                .map(name -> (!now.containsKey(name) ? "removed " : byName.containsKey(name) ? "wrote to " : "created ")
                        + name);
    }
}
