package chunklab.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What people take for a world and chunklab does not read, so that a refusal can name it. */
final class OtherFormats {
    private static final Map<String, String> BY_ENDING = new TreeMap<>(Map.of(
            "linear", "the Linear region format (.linear)",
            "mcr", "the McRegion format from before 1.2 (.mcr)",
            "mcworld|ldb", "a Bedrock Edition world",
            "zip", "a zip archive that needs unpacking",
            "tar|gz|tgz|7z|rar", "an archive that needs unpacking"));

    private OtherFormats() {}

    static IOException ofFile(Path file) {
        return new IOException(byName(file)
                .map(format -> file + " is " + format + "; chunklab reads Java Edition's .mca files")
                .orElse(file + " is not a region file: those are named r.X.Z.mca"));
    }

    /** Throws if any of these folders holds a known format. */
    static void refuse(Path given, List<Path> folders) throws IOException {
        for (Path folder : folders) {
            Optional<String> format = in(folder);
            if (format.isPresent()) {
                throw new IOException(given + " holds " + format.get() + "; chunklab reads Java Edition's .mca files");
            }
        }
    }

    static Optional<String> in(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        if (Files.isDirectory(folder.resolve("db"))
                || Files.exists(folder.resolve("levelname.txt"))
                || Files.exists(folder.resolve("bedrock_server"))) {
            return Optional.of("a Bedrock Edition world");
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.flatMap(file -> byName(file).stream()).max(Comparator.naturalOrder());
        }
    }

    private static Optional<String> byName(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        String ending = name.substring(name.lastIndexOf('.') + 1);
        return BY_ENDING.entrySet().stream()
                .filter(format -> name.contains(".")
                        && List.of(format.getKey().split("\\|", -1)).contains(ending))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
