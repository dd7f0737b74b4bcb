package chunklab.disk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The operating system's locks that this process holds, by the identity of their files.
 *
 * <p>POSIX drops a process's lock when it closes <em>any</em> descriptor of the file, even a reader's. So the library
 * closes no descriptor of a locked file: it is kept as a spare for the next open, until the lock goes. Other code may
 * still close one, by copying the file, so each write first {@linkplain #renew renews} the lock. The class's monitor
 * guards everything here.
 */
final class FileLocks {
    /** Each lock here stops short of this byte, which is locked by itself. A game locks all bytes, so this one keeps it out. */
    static final long RENEWED_BYTE = Long.MAX_VALUE - 1;

    private static final int MOST_OPENS = 100;
    private static final Map<Object, Locked> LOCKED = new HashMap<>();

    private static final class Locked {
        final List<RealFile> spares = new ArrayList<>();
        final Set<Hold> holds = new HashSet<>();

        /** Null if other code in this process has the lock. We cannot tell when it lets go, so spares stay open. */
        @Nullable
        FileLock lock;

        /** On {@link #RENEWED_BYTE}. */
        @Nullable
        FileLock renewed;

        /** Whether another process has had the lock meanwhile, so that what its holders have read may be stale. */
        boolean overtaken;
    }

    /** One holder's share in a lock, which goes when the last of them closes. */
    static final class Hold implements Closeable {
        final Object identity;
        private final Path file;
        private final boolean sole;
        private final Locked locked;

        private Hold(Object identity, Path file, boolean sole, Locked locked) {
            this.identity = identity;
            this.file = file;
            this.sole = sole;
            this.locked = locked;
        }

        @Override
        public void close() throws IOException {
            release(this);
        }
    }

    private FileLocks() {}

    /** What all spellings of a file's path have in common, hard links included. Empty if there is no such file. */
    static Optional<Object> identityOf(Path file) throws IOException {
        try {
            Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
            return Optional.of(key != null ? key : file.toRealPath());
        } catch (NoSuchFileException missing) {
            return Optional.empty();
        }
    }

    /** Locks the file from a position on. Holders in this process share the lock, but two that are {@code sole} do not. */
    static synchronized Hold lock(Path file, long from, boolean sole) throws IOException {
        try (RealFile opened = open(file, Set.of(READ, WRITE))) {
            Locked locked = LOCKED.getOrDefault(opened.identity, new Locked());
            try {
                locked.lock = opened.channel.tryLock(from, RENEWED_BYTE - from, false);
                if (locked.lock == null) {
                    throw heldByAnother(file);
                }
            } catch (OverlappingFileLockException takenInThisProcess) {
                // By another holder, or by other code, whose lock keeps other processes out as ours would.
            }
            LOCKED.put(opened.identity, locked);
            if (sole && (locked.lock == null || locked.holds.stream().anyMatch(hold -> hold.sole))) {
                throw heldByAnother(file);
            }
            Hold hold = new Hold(opened.identity, file, sole, locked);
            locked.holds.add(hold);
            try {
                renew(hold);
            } catch (IOException refused) {
                hold.close();
                throw refused;
            }
            return hold;
        }
    }

    /**
     * Java cannot ask whether a lock has been dropped, so this lets go of one byte and takes it again. If the lock
     * stands, its other bytes keep rivals out meanwhile. If it was dropped, this takes it back, unless a rival has come
     * first: then every write is refused until all holders have closed.
     */
    static synchronized void renew(Hold hold) throws IOException {
        Locked locked = hold.locked;
        if (!locked.overtaken
                && locked.lock != null
                && locked.lock.acquiredBy() instanceof AsynchronousFileChannel channel) {
            if (locked.renewed != null) {
                locked.renewed.release();
            }
            locked.renewed = channel.tryLock(RENEWED_BYTE, 1, false);
            locked.overtaken = locked.renewed == null;
        }
        if (locked.overtaken) {
            throw new InUseException(hold.file, "another writer has taken its lock");
        }
    }

    private static synchronized void release(Hold hold) throws IOException {
        if (hold.locked.holds.remove(hold) && hold.locked.holds.isEmpty() && hold.locked.lock != null) {
            LOCKED.remove(hold.identity);
            for (FileLock lock : new FileLock[] {hold.locked.lock, hold.locked.renewed}) {
                if (lock != null) {
                    lock.release();
                }
            }
            for (RealFile spare : hold.locked.spares) {
                spare.channel.close();
            }
        }
    }

    private static InUseException heldByAnother(Path file) {
        return new InUseException(file, "another writer holds its lock");
    }

    static synchronized RealFile open(Path file, Set<OpenOption> options) throws IOException {
        for (int tries = 0; tries < MOST_OPENS; tries++) {
            Optional<Object> before = identityOf(file);
            List<RealFile> spares =
                    before.map(LOCKED::get).map(locked -> locked.spares).orElse(List.of());
            for (RealFile spare : spares) {
                if (spare.options.equals(options) || options.equals(Set.of(READ))) {
                    spares.remove(spare);
                    return new RealFile(file, spare.channel, spare.options, spare.identity);
                }
            }
            var channel = RealFile.openChannel(file, options);
            Optional<Object> after = identityOf(file);
            boolean created = options.contains(CREATE_NEW);
            if (after.isPresent() && (created || after.equals(before))) {
                return new RealFile(file, channel, created ? Set.of(READ, WRITE) : options, after.get());
            }
            // The file was replaced meanwhile, so nobody can say which of the two this is.
            channel.close();
        }
        throw new InUseException(file, "it is replaced each time that it is opened");
    }

    static synchronized void close(RealFile file) throws IOException {
        Locked locked = LOCKED.get(file.identity);
        if (locked == null) {
            file.channel.close();
        } else {
            locked.spares.add(file);
        }
    }
}
