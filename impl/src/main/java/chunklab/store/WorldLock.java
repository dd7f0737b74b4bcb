package chunklab.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_EXECUTE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The operating system's lock on a world's {@code session.lock}, which a running game holds too.
 *
 * <p>A missing file is created for the owner of the world's folder. Like the game, we never delete it: a process that
 * had just opened it would lock a file without a name, while the next one created and locked another.
 */
public final class WorldLock implements Closeable {
    private enum LockedBy {
        THIS_CLASS,
        OTHER_CODE_IN_THIS_PROCESS,
        OTHER_PROCESS
    }

    /**
     * By the identity of the file. On Linux, closing any descriptor of a file drops the process's lock on it, so all
     * holders use one channel. The class's monitor guards this and the two below.
     */
    private static final Map<Object, FileChannel> CHANNELS = new HashMap<>();

    private static final Map<FileChannel, LockedBy> LOCKED_BY = new HashMap<>();
    private static final Set<WorldLock> HOLDERS = new HashSet<>();

    private final FileChannel channel;
    private final boolean sole;

    private WorldLock(FileChannel channel, boolean sole) {
        this.channel = channel;
        this.sole = sole;
    }

    /** Throws if another process has the world open, or if this one has acquired it already. */
    public static WorldLock acquire(Path world) throws IOException {
        return hold(world, true);
    }

    /**
     * Keeps other processes out, beside any other holders in this one. The lock goes when the last of them closes. This
     * is public only so that {@code chunklab.level} can reach it; programs call {@link #acquire}.
     */
    public static Closeable share(Path world) throws IOException {
        return hold(world, false);
    }

    private static synchronized WorldLock hold(Path world, boolean sole) throws IOException {
        FileChannel channel = open(world.toRealPath());
        try {
            boolean free = switch (tryLock(channel)) {
                case THIS_CLASS -> !sole || holdersOf(channel).noneMatch(holder -> holder.sole);
                case OTHER_CODE_IN_THIS_PROCESS -> !sole;
                case OTHER_PROCESS -> false;
            };
            if (!free) {
                throw new IOException(world + " is in use: something holds the lock on its session.lock");
            }
            WorldLock lock = new WorldLock(channel, sole);
            HOLDERS.add(lock);
            return lock;
        } finally {
            closeIfUnused(channel);
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (WorldLock.class) {
            HOLDERS.remove(this);
            closeIfUnused(channel);
        }
    }

    private static Stream<WorldLock> holdersOf(FileChannel channel) {
        return HOLDERS.stream().filter(holder -> holder.channel.equals(channel));
    }

    /** Unlike a channel's blocking calls, its {@code tryLock} does not close it when the thread is interrupted. */
    private static LockedBy tryLock(FileChannel channel) throws IOException {
        LockedBy by = LOCKED_BY.get(channel);
        if (by != LockedBy.THIS_CLASS) {
            try {
                by = channel.tryLock() == null ? LockedBy.OTHER_PROCESS : LockedBy.THIS_CLASS;
            } catch (OverlappingFileLockException held) {
                by = LockedBy.OTHER_CODE_IN_THIS_PROCESS;
            }
            LOCKED_BY.put(channel, by);
        }
        return by;
    }

    /** Closing would drop a lock that other code in this process holds, so then the channel waits for its next use. */
    private static void closeIfUnused(FileChannel channel) throws IOException {
        if (holdersOf(channel).findAny().isEmpty() && LOCKED_BY.get(channel) != LockedBy.OTHER_CODE_IN_THIS_PROCESS) {
            CHANNELS.values().remove(channel);
            LOCKED_BY.remove(channel);
            channel.close();
        }
    }

    private static FileChannel open(Path world) throws IOException {
        Path path = world.resolve("session.lock");
        if (!Files.exists(path)) {
            createForOwnerOf(world, path);
        }
        Object identity = Objects.requireNonNullElse(
                Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
        FileChannel channel = CHANNELS.get(identity);
        if (channel == null) {
            channel = FileChannel.open(path, WRITE);
            CHANNELS.put(identity, channel);
        }
        return channel;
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
