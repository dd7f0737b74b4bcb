package chunklab.level;

import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.ChunkView;
import chunklab.grid.ChunkPos;
import chunklab.nbt.NbtScan;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Knows which structures begin in a chunk, without loading it. */
final class StructureCheck {
    private static final NbtScan STARTS = NbtScan.of("structures.starts");

    private final Context context;
    private final GuardedStore chunks;
    private final Map<ChunkPos, Set<String>> ofLoadedChunks = new HashMap<>();

    StructureCheck(Context context, GuardedStore chunks) {
        this.context = context;
        this.chunks = chunks;
    }

    void onStartsAvailable(ChunkView chunk) {
        ofLoadedChunks.put(chunk.pos(), chunk.structureStarts().keySet());
    }

    void forget(ChunkPos chunk) {
        ofLoadedChunks.remove(chunk);
    }

    /** Waits for a scan of the disk unless the chunk is loaded. */
    Set<String> startsIn(ChunkPos chunk) throws IOException {
        Set<String> known = ofLoadedChunks.get(chunk);
        return known != null
                ? known
                : context.threads
                        .await(chunks.worker.scan(chunk, STARTS))
                        .map(tag -> ChunkSnapshot.structureStarts(tag).keySet())
                        .orElse(Set.of());
    }
}
