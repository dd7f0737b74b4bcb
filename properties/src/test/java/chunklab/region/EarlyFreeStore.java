package chunklab.region;

import chunklab.crash.Subject;
import chunklab.disk.Disk;
import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The real batched protocol, except that it can give up a chunk's old sectors before it writes the new ones. */
public final class EarlyFreeStore implements Subject.Store {
    private final RegionPos region = new RegionPos(0, 0);
    private final Sectors sectors;
    private final WriteProtocol protocol;
    private final boolean early;

    public EarlyFreeStore(StorageOptions options, boolean early) {
        this.early = early;
        try {
            this.sectors = new Sectors(Subject.FOLDER.resolve(region.fileName()), options, SidecarIndex.NONE);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        this.protocol = new BatchedWrites(sectors, new RecordReader(sectors));
    }

    @Override
    public CompletableFuture<Void> write(ChunkPos chunk, Optional<Payload> payload) {
        return Futures.call(Runnable::run, () -> {
            if (early && sectors.isWritable()) {
                sectors.free(sectors.header.locationAt(region.slotOf(chunk)));
            }
            protocol.commit(Map.of(chunk, payload));
            // Maps the sectors afresh, so that freeing them twice is not a second fault.
            sectors.openForWriting(Disk.Access.WRITE);
            return null;
        });
    }

    @Override
    public CompletableFuture<Void> flush() {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void runUntilIdle() {
        // Each write is committed as it is made.
    }
}
