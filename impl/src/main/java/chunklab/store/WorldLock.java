package chunklab.store;

import chunklab.disk.Disk;
import chunklab.disk.SoleWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Keeps a game, and any other process, out of a world. Each writer does that by itself while it is open, so this is for
 * holding the world across several of them. It creates a missing {@code session.lock}, and leaves it there.
 */
public final class WorldLock implements Closeable {
    private final SoleWriter holder = new SoleWriter(Disk.real());

    private WorldLock() {}

    /** Throws if another process has the world open, or if this one has acquired it already. */
    public static WorldLock acquire(Path world) throws IOException {
        WorldLock lock = new WorldLock();
        lock.holder.lockWholeWorlds(List.of(world));
        return lock;
    }

    @Override
    public void close() throws IOException {
        holder.close();
    }
}
