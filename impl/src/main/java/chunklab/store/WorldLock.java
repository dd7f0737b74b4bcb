package chunklab.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The operating system's lock on a world's {@code session.lock}, which a running game holds too. */
public final class WorldLock implements Closeable {
    /** On Linux, closing any descriptor of a file drops the process's lock on it, so a held file is never opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;
    private final boolean created;

    private WorldLock(Path file, FileChannel channel, boolean created) {
        this.created = created;
        this.file = file;
        this.channel = channel;
    }

    /** Throws if this or any other process has the world open. */
    public static WorldLock acquire(Path world) throws IOException {
        Path file = world.toRealPath().resolve("session.lock");
        if (!HELD.add(file)) {
            throw inUse(world);
        }
        FileChannel channel = null;
        try {
            boolean created = !Files.exists(file);
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                throw inUse(world);
            }
            return new WorldLock(file, channel, created);
        } catch (IOException failure) {
            if (channel != null) {
                channel.close();
            }
            HELD.remove(file);
            throw failure;
        }
    }

    private static IOException inUse(Path world) {
        return new IOException(world + " is in use: something holds the lock on its session.lock");
    }

    @Override
    public void close() throws IOException {
        if (channel.isOpen()) {
            try (channel) {
                // One that root left behind would keep the server's own user from ever taking the lock.
                if (created) {
                    Files.deleteIfExists(file);
                }
            } finally {
                HELD.remove(file);
            }
        }
    }
}
