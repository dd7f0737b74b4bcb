package chunklab.disk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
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
 * <p>POSIX drops a process's lock when it closes <em>any</em> descriptor of the file, even a reader's. So the invariant
 * is that no descriptor of a locked file is closed: it is kept as a spare for the next open, until the lock goes. The
 * test is {@code aReaderInTheWritersProcessDoesNotFreeItsLock}. The class's monitor guards everything here.
 */
final class FileLocks {
    private static final int MOST_OPENS = 100;
    private static final Map<Object, Locked> LOCKED = new HashMap<>();

    private static final class Locked {
        final List<RealFile> spares = new ArrayList<>();
        final Set<Hold> holds = new HashSet<>();

        /** Null if other code in this process has taken the lock. We then never close a spare. */
        @Nullable
        FileLock lock;
    }

    /** One holder's share in a lock, which goes when the last of them closes. */
    static final class Hold implements Closeable {
        final Object identity;
        private final boolean sole;

        private Hold(Object identity, boolean sole) {
            this.identity = identity;
            this.sole = sole;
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

    /** The identity of a file that has hard links. Empty for any other, and where the system does not count them. */
    static Optional<Object> identityIfLinked(Path file) throws IOException {
        try {
            return Files.getAttribute(file, "unix:nlink").equals(1) ? Optional.empty() : identityOf(file);
        } catch (NoSuchFileException | UnsupportedOperationException none) {
            return Optional.empty();
        }
    }

    /**
     * Locks the file from a position on. Empty if another process has the lock. Holders in this process share it, but
     * two that are both {@code sole} do not.
     */
    static synchronized Optional<Hold> tryLock(Path file, long from, boolean sole) throws IOException {
        try (RealFile opened = open(file, Set.of(READ, WRITE))) {
            Locked locked = LOCKED.getOrDefault(opened.identity, new Locked());
            try {
                if (locked.lock == null) {
                    locked.lock = opened.channel.tryLock(from, Long.MAX_VALUE - from, false);
                }
                if (locked.lock == null) {
                    return Optional.empty();
                }
            } catch (OverlappingFileLockException takenByOtherCode) {
                // It keeps other processes out as ours would.
            }
            LOCKED.put(opened.identity, locked);
            if (sole && (locked.lock == null || locked.holds.stream().anyMatch(hold -> hold.sole))) {
                return Optional.empty();
            }
            Hold hold = new Hold(opened.identity, sole);
            locked.holds.add(hold);
            return Optional.of(hold);
        }
    }

    private static synchronized void release(Hold hold) throws IOException {
        Locked locked = LOCKED.get(hold.identity);
        if (locked != null && locked.holds.remove(hold) && locked.holds.isEmpty() && locked.lock != null) {
            LOCKED.remove(hold.identity);
            locked.lock.release();
            for (RealFile spare : locked.spares) {
                spare.channel.close();
            }
        }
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
            if (after.isPresent() && (after.equals(before) || options.contains(CREATE_NEW))) {
                return new RealFile(file, channel, without(CREATE_NEW, options), after.get());
            }
            // The file was replaced meanwhile, so nobody can say which of the two this is.
            channel.close();
        }
        throw new InUseException(file, "it is replaced each time that it is opened");
    }

    private static Set<OpenOption> without(OpenOption spent, Set<OpenOption> options) {
        return Set.copyOf(
                options.stream().filter(option -> !option.equals(spent)).toList());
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
