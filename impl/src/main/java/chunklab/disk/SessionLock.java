package chunklab.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_EXECUTE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * The operating system's lock on a world's {@code session.lock}, which a running game holds too.
 *
 * <p>A missing file is created for the owner of the world's folder. Like the game, we never delete it: a process that
 * had just opened it would lock a file without a name, while the next one created and locked another.
 */
final class SessionLock {
    static final String NAME = "session.lock";

    private SessionLock() {}

    /** Keeps other processes out. Holders in this one share the lock, but two that are both {@code sole} do not. */
    static FileLocks.Hold lock(Path world, boolean sole) throws IOException {
        Path path = world.toRealPath().resolve(NAME);
        if (!Files.exists(path)) {
            createForOwnerOf(world, path);
        }
        OtherProcesses.checkNoOldServerRuns(path);
        return FileLocks.lock(path, 0, sole);
    }

    /** The file gets its owner first and its name last, so no kill leaves one that keeps the server from starting. */
    private static void createForOwnerOf(Path world, Path path) throws IOException {
        Path draft = Files.createTempFile(world, "session.lock.", ".tmp");
        try {
            giveToOwnerOf(world, draft);
            // Unlike a rename, a link never replaces a file that another process has just made and locked.
            Files.createLink(path, draft);
        } catch (FileAlreadyExistsException raced) {
            // Another process has just made the file, and we can lock that one.
        } catch (FileSystemException | UnsupportedOperationException noLinksOrModes) {
            // Such a file system, like FAT, seldom keeps an owner for each file either.
            FileChannel.open(path, CREATE, WRITE).close();
        } finally {
            Files.delete(draft);
        }
    }

    private static void giveToOwnerOf(Path world, Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class, NOFOLLOW_LINKS);
        if (view == null) {
            return;
        }
        PosixFileAttributes folder = Files.readAttributes(world, PosixFileAttributes.class);
        Set<PosixFilePermission> mode = PosixFilePermissions.fromString("rw-------");
        mode.addAll(folder.permissions());
        mode.removeAll(Set.of(OWNER_EXECUTE, GROUP_EXECUTE, OTHERS_EXECUTE));
        try {
            view.setOwner(folder.owner());
            view.setGroup(folder.group());
        } catch (FileSystemException onlyRootMay) {
            if (!view.getOwner().equals(folder.owner())) {
                mode = PosixFilePermissions.fromString("rw-rw-rw-");
            }
        }
        view.setPermissions(mode);
    }
}
