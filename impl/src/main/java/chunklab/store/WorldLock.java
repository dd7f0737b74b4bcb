package chunklab.store;

import chunklab.disk.SessionLock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Keeps a game, and any other process, out of a world. Each writer does that by itself while it is open, so this is for
 * holding the world across several of them. It creates a missing {@code session.lock}, and leaves it there.
 */
public final class WorldLock implements Closeable {
    private final Closeable hold;

    private WorldLock(Closeable hold) {
        this.hold = hold;
    }

    /** Throws if another process has the world open, or if this one has acquired it already. */
    public static WorldLock acquire(Path world) throws IOException {
        return new WorldLock(SessionLock.hold(world, true));
    }

    @Override
    public void close() throws IOException {
        hold.close();
    }
}
