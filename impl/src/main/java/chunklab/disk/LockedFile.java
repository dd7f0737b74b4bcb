package chunklab.disk;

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
    private static final long LOCKED_BYTE = FileLocks.RENEWED_BYTE - 1;

    public final Disk disk;

    /** If the path was a link, this is where it leads: a rename onto the link would leave that file behind. */
    public final Path path;

    private final SoleWriter writer;
    private final Path asNamed;

    /** Null on a simulated disk. */
    private FileLocks.@Nullable Hold hold;

    LockedFile(SoleWriter writer, Path file) throws IOException {
        this.writer = writer;
        this.asNamed = file;
        this.disk = writer.disk;
        this.path = disk.isReal(file) && Files.isSymbolicLink(file) ? disk.resolved(file) : file;
        if (disk.isReal(path)) {
            // Only a file that exists can be locked. The game takes an empty one for a region without chunks.
            if (!disk.exists(path)) {
                disk.createDirectoriesDurably(Disk.folderOf(path));
                try {
                    disk.create(path).close();
                } catch (FileAlreadyExistsException raced) {
                    // The lock decides between us and whoever made it.
                }
            }
            hold = FileLocks.lock(path, LOCKED_BYTE, true);
        }
    }

    /** Throws if another process has got hold of the file or of its world. */
    public void renew() throws IOException {
        if (hold != null) {
            FileLocks.renew(hold);
            writer.renewWorldLocks();
        }
    }

    /** Throws if the path no longer leads to the file that was locked, so that a write would reach nobody. */
    public void checkIsInPlace() throws IOException {
        if (hold != null && !FileLocks.identityOf(path).equals(Optional.of(hold.identity))) {
            throw changedByAnother();
        }
    }

    /** For the writer to throw when the file is not as it left it. */
    public InUseException changedByAnother() {
        return writer.regions.changedByAnother(asNamed);
    }

    /** Throws if another process has the file open for writing: it would go on saving into a file with no name. */
    public void checkMayBeReplaced() throws IOException {
        renew();
        checkIsInPlace();
        OtherProcesses.checkNoneWrites(hold == null ? List.of() : List.of(path));
    }

    /** Renames the file's temporary onto it, and locks that. The caller has closed its own handles on the old one. */
    public void replaceByTemporary() throws IOException {
        FileLocks.Hold old = hold;
        if (Platform.WINDOWS) {
            // Windows refuses to replace an open file: ours, and also a rival's that comes in this gap.
            close();
        }
        disk.rename(Disk.temporaryOf(path), path);
        try (old) {
            hold = old == null ? null : FileLocks.lock(path, LOCKED_BYTE, true);
        }
    }

    @Override
    public void close() throws IOException {
        if (hold != null) {
            hold.close();
        }
    }
}
