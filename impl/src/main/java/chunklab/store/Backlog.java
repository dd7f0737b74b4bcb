package chunklab.store;

import java.util.concurrent.CompletableFuture;

/** How much a store has been given and has not yet written, so that callers can wait for room. For any thread. */
final class Backlog {
    private static final long LIMIT_BYTES = 32 << 20;

    /** A smaller store, or one of unknown size, counts as this much. That limits the backlog to 1,024 stores. */
    private static final int LEAST_BYTES = 32 << 10;

    private long bytes;
    private CompletableFuture<Void> room = CompletableFuture.completedFuture(null);

    synchronized void add(int storeBytes) {
        if (bytes + weigh(storeBytes) >= LIMIT_BYTES && bytes < LIMIT_BYTES) {
            room = new CompletableFuture<>();
        }
        bytes += weigh(storeBytes);
    }

    void remove(int storeBytes) {
        CompletableFuture<Void> made;
        synchronized (this) {
            bytes -= weigh(storeBytes);
            if (bytes >= LIMIT_BYTES) {
                return;
            }
            made = room;
        }
        made.complete(null);
    }

    synchronized CompletableFuture<Void> whenRoom() {
        return room.copy();
    }

    private static int weigh(int storeBytes) {
        return Math.max(LEAST_BYTES, storeBytes);
    }
}
