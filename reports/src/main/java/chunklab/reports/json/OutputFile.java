package chunklab.reports.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a page or a file of data whole. After a failure, which names the file, the former one is still there. */
public final class OutputFile {
    private OutputFile() {}

    public static Path write(Path file, String text) throws IOException {
        // Not writeString, which throws for a lone surrogate, and chunks have those.
        return write(file, text.getBytes(UTF_8));
    }

    public static Path write(Path file, byte[] bytes) throws IOException {
        try {
            if (!Files.exists(file)) {
                replace(file, bytes);
            } else if (Files.isRegularFile(file)) {
                replace(file.toRealPath(), bytes);
            } else {
                // A device or a pipe, such as /dev/stdout, is not ours to replace.
                Files.write(file, bytes);
            }
            return file;
        } catch (FileSystemException namesItsFile) {
            throw namesItsFile;
        } catch (IOException failure) {
            throw new IOException(file + ": " + failure.getMessage(), failure);
        }
    }

    private static void replace(Path file, byte[] bytes) throws IOException {
        Path draft = file.resolveSibling(
                file.getFileName() + "." + UUID.randomUUID().toString().substring(0, 8) + ".tmp");
        try {
            Files.write(draft, bytes, CREATE_NEW, WRITE);
            try (FileChannel channel = FileChannel.open(draft, WRITE)) {
                // Some file systems report a full disk only now.
                channel.force(false);
            }
            if (Files.exists(file) && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
            }
            Files.move(draft, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
