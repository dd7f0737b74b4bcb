package chunklab.region;

import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An order of writes, renames and syncs that carries out changes to one region. An empty payload is a delete. */
interface WriteProtocol {
    void commit(Map<ChunkPos, Optional<Payload>> changes) throws IOException;

    /** An earlier handle on this file has failed, so the header that was read may be in the cache alone. */
    default void distrustHeader() {}

    /** The chunks whose commits have finished, but are not durable. */
    default Set<ChunkPos> unflushedChunks() {
        return Set.of();
    }

    /** Makes every finished commit durable. */
    void flush() throws IOException;
}
