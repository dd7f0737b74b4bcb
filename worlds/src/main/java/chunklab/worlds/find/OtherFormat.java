package chunklab.worlds.find;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What people take for a world and chunklab does not read, so that it can be named. */
public enum OtherFormat {
    LINEAR("the Linear region format (.linear)", ".*\\.(b_)?linear"),
    MCREGION("the McRegion format from before 1.2 (.mcr)", ".*\\.mcr"),
    POCKETMINE("PocketMine's region format (.mcapm)", ".*\\.mcapm"),
    CUBIC_CHUNKS("the Cubic Chunks format (.2dr and .3dr)", ".*\\.[23]dr"),
    ALPHA("the Alpha format, with a file for each chunk", "c\\.-?[0-9a-z]+\\.-?[0-9a-z]+\\.dat"),
    ONE_FILE("a world in one file (.slime or .polar)", ".*\\.(slime|polar)"),
    BEDROCK("a Bedrock Edition world", ".*\\.(mcworld|ldb)"),
    ZIP("a zip archive that needs unpacking", ".*\\.zip"),
    ARCHIVE("an archive that needs unpacking", ".*\\.(tar|gz|tgz|7z|rar)");

    private final String title;
    private final Pattern fileName;

    OtherFormat(String title, String fileName) {
        this.title = title;
        this.fileName = Pattern.compile(fileName, Pattern.CASE_INSENSITIVE);
    }

    /** Its name, as a refusal gives it. */
    public String title() {
        return title;
    }

    /** An archive may hold anything. */
    boolean holdsChunks() {
        return this != ZIP && this != ARCHIVE;
    }

    static Optional<OtherFormat> ofFile(Path file) {
        String name = String.valueOf(file.getFileName());
        return Stream.of(values())
                .filter(format -> format.fileName.matcher(name).matches())
                .findFirst();
    }

    /** The one that the folder's own files show, with an archive as the last choice. */
    public static Optional<OtherFormat> in(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        if (Files.isDirectory(folder.resolve("db"))
                || Files.exists(folder.resolve("levelname.txt"))
                || Files.exists(folder.resolve("bedrock_server"))) {
            return Optional.of(BEDROCK);
        }
        Path cubes = folder.resolve("region3d");
        try (Stream<Path> files = Files.list(Files.isDirectory(cubes) ? cubes : folder)) {
            return files.flatMap(file -> ofFile(file).stream()).min(Comparator.naturalOrder());
        }
    }

    IOException refusalOf(Path path) {
        return new IOException(path + (Files.isDirectory(path) ? " holds " : " is ") + title
                + "; chunklab reads Java Edition's .mca files");
    }
}
