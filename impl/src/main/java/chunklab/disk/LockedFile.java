package chunklab.disk;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file that a {@link SoleWriter} may write in place, or replace. For one thread at a time. */
@Internal
public final class LockedFile implements Closeable {
    /** On Windows a lock keeps readers out too, so it is on a byte that no file has. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    public final Disk disk;

    /** If the path was a link, this is where it leads: a rename onto the link would leave that file behind. */
    public final Path path;

    /** Null on a simulated disk. */
    private FileLocks.@Nullable Hold hold;

    LockedFile(Disk disk, Path file) throws IOException {
        this.disk = disk;
        this.path = disk.isReal(file) && Files.isSymbolicLink(file) ? disk.resolved(file) : file;
        if (disk.isReal(path)) {
            createIfMissing();
            lock();
        }
    }

    public Path folder() {
        return requireNonNull(path.toAbsolutePath().getParent());
    }

    /** Only a file that exists can be locked. The game takes an empty one for a region without chunks. */
    private void createIfMissing() throws IOException {
        if (!disk.exists(path)) {
            disk.createDirectoriesDurably(folder());
            try {
                disk.create(path).close();
            } catch (FileAlreadyExistsException raced) {
                // The lock decides between us and whoever made it.
            }
        }
    }

    private void lock() throws IOException {
        hold = FileLocks.tryLock(path, LOCKED_BYTE, true)
                .orElseThrow(() -> new InUseException(path, "another writer holds its lock"));
    }

    /** Throws if the path no longer leads to the file that was locked, so that a write would reach nobody. */
    public void checkIsInPlace() throws IOException {
        if (hold != null && !FileLocks.identityOf(path).equals(Optional.of(hold.identity))) {
            throw new InUseException(path, "another program has replaced or removed it");
        }
    }

    /** Throws if another process has the file open for writing: it would go on saving into a file with no name. */
    public void checkMayBeReplaced() throws IOException {
        checkIsInPlace();
        OtherProcesses.checkNoneWrites(hold == null ? List.of() : List.of(path));
    }

    /** Renames the file's temporary onto it, and locks that. The caller has closed its own handles on the old one. */
    public void replaceByTemporary() throws IOException {
        FileLocks.Hold old = hold;
        if (Platform.WINDOWS) {
            // It does not replace a file that is open, which also keeps a rival out meanwhile.
            close();
        }
        disk.rename(Disk.temporaryOf(path), path);
        if (old != null) {
            try (old) {
                lock();
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (hold != null) {
            hold.close();
        }
    }
}
