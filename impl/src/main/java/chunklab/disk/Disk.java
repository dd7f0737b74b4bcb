package chunklab.disk;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A file system. Every change is visible at once, and durable only once synced: contents by {@link DiskFile#sync()},
 * names by {@link #syncDirectory}. Implementations are thread-safe, and an interrupt neither cuts a call short nor
 * closes a file. {@code DiskContractTest} runs on each.
 */
public interface Disk {
    enum Access {
        READ,
        WRITE,
        /** Each write makes its own bytes and the file's size durable before it returns. */
        WRITE_DSYNC
    }

    static Disk real() {
        return RealDisk.INSTANCE;
    }

    /** A failure in words. For the commonest ones the JDK's message is a bare path. */
    static String reason(IOException failure) {
        Map<Class<?>, String> causes = Map.of(
                AccessDeniedException.class, ": permission denied",
                NoSuchFileException.class, ": no such file or folder",
                FileAlreadyExistsException.class, ": something else has that name");
        Class<?> kind = failure.getClass();
        return Objects.requireNonNullElse(failure.getMessage(), kind.getSimpleName()) + causes.getOrDefault(kind, "");
    }

    /** Throws NoSuchFileException if there is no such file. */
    DiskFile open(Path file, Access access) throws IOException;

    /** Opens a new, empty file for writing. Throws FileAlreadyExistsException if the name is taken. */
    DiskFile create(Path file) throws IOException;

    boolean exists(Path path);

    /**
     * Whether the path is a file of the operating system's, which can be locked. A disk that wraps the real one counts
     * too. It is told from a simulated one by having the folder of the running Java.
     */
    @Internal
    default boolean isReal(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault())
                && (this == real() || exists(Path.of(System.getProperty("java.home"))));
    }

    /** Absolute and without links, even if the path, or the end of a link in it, does not exist yet. */
    @Internal
    default Path resolved(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        try {
            return isReal(path) ? absolute.toRealPath() : absolute.normalize();
        } catch (NoSuchFileException notYet) {
            Path parent = Optional.ofNullable(absolute.getParent()).orElseThrow(() -> notYet);
            Path name = resolved(parent).resolve(absolute.getFileName()).normalize();
            return Files.isSymbolicLink(name) ? resolved(name.resolveSibling(Files.readSymbolicLink(name))) : name;
        }
    }

    /** Lets a reader see, without reading, that a file has not changed. */
    @Internal
    default FileStamp stampOf(Path file) throws IOException {
        return isReal(file) ? FileStamp.ofReal(file) : FileStamp.UNKNOWN;
    }

    /** Atomically replaces {@code to}, which is in the same directory. */
    void rename(Path from, Path to) throws IOException;

    /** Says whether there was a file to delete. */
    boolean delete(Path file) throws IOException;

    /** The parent must exist. A directory that is already there is no error. */
    void createDirectory(Path directory) throws IOException;

    /**
     * Makes the directory's names durable. On Windows this does nothing. On another file system that cannot do it, the
     * first call logs a warning to the logger {@code chunklab}.
     */
    void syncDirectory(Path directory) throws IOException;

    /** Creates a directory and its parents so that they survive a power cut. */
    default void createDirectoriesDurably(Path directory) throws IOException {
        Path parent = directory.toAbsolutePath().getParent();
        if (parent == null) {
            return;
        }
        if (!exists(directory)) {
            createDirectoriesDurably(parent);
            createDirectory(directory);
            syncDirectory(parent);
            return;
        }
        try {
            // A process that was killed may have made this directory without syncing its name.
            syncDirectory(parent);
        } catch (AccessDeniedException notOurs) {
            // We cannot even list the parent, so the directory was put there by someone else.
        }
    }

    /** Does nothing where files have no owner or mode. Throws if this process may not change the owner. */
    default void copyOwnerAndMode(Path from, Path to) throws IOException {}

    @Internal
    static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    /** The name under which a file is built before it is renamed into place. */
    static Path temporaryOf(Path target) {
        return target.resolveSibling(target.getFileName() + ".tmp");
    }

    default DiskFile createTemporary(Path target) throws IOException {
        // Never truncated: after a crash the old name may still share its contents with the target.
        delete(temporaryOf(target));
        return create(temporaryOf(target));
    }

    /** Writes and syncs a temporary file beside {@code target}, ready to be renamed onto it, and returns its path. */
    default Path stage(Path target, byte[] contents) throws IOException {
        try (DiskFile file = createTemporary(target)) {
            file.writeFully(contents, 0);
            file.sync();
        }
        return temporaryOf(target);
    }

    /** Gives a file new contents, durably. A crash leaves the old contents or the new. */
    default void replace(Path file, byte[] contents) throws IOException {
        createDirectoriesDurably(folderOf(file));
        rename(stage(file, contents), file);
        syncDirectory(folderOf(file));
    }

    /** Refuses a file longer than {@code limitBytes} without reading it. */
    default byte[] readAll(Path path, int limitBytes) throws IOException {
        try (DiskFile file = open(path, Access.READ)) {
            long size = file.size();
            if (size > limitBytes) {
                throw new IOException(path + " has " + size + " bytes, past the limit of " + limitBytes);
            }
            return file.readUpTo(0, (int) size);
        }
    }
}
