package chunklab.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What people take for a world and chunklab does not read, so that a refusal can name it. */
public final class OtherFormats {
    private static final Map<String, String> HOLDING_CHUNKS = Map.of(
            "linear|b_linear", "the Linear region format (.linear)",
            "mcr", "the McRegion format from before 1.2 (.mcr)",
            "mcapm", "PocketMine's region format (.mcapm)",
            "2dr|3dr", "the Cubic Chunks format (.2dr and .3dr)",
            "slime|polar", "a world in one file (.slime or .polar)",
            "mcworld|ldb", "a Bedrock Edition world");
    private static final Map<String, String> ARCHIVES = Map.of(
            "zip", "a zip archive that needs unpacking",
            "tar|gz|tgz|7z|rar", "an archive that needs unpacking");

    private OtherFormats() {}

    /** The format in words, if the file's name is that of one which holds chunks. */
    public static Optional<String> holdingChunks(Path file) {
        return byEnding(file, HOLDING_CHUNKS);
    }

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
        Path cubes = folder.resolve("region3d");
        try (Stream<Path> files = Files.list(Files.isDirectory(cubes) ? cubes : folder)) {
            return files.flatMap(file -> byName(file).stream()).max(Comparator.naturalOrder());
        }
    }

    private static Optional<String> byName(Path file) {
        return holdingChunks(file).or(() -> byEnding(file, ARCHIVES));
    }

    private static Optional<String> byEnding(Path file, Map<String, String> formats) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        String ending = name.substring(name.lastIndexOf('.') + 1);
        return formats.entrySet().stream()
                .filter(format -> name.contains(".")
                        && List.of(format.getKey().split("\\|", -1)).contains(ending))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
