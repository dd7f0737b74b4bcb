package chunklab.level;

import chunklab.grid.ChunkPos;
import chunklab.nbt.NbtException;
import chunklab.nbt.NbtScan;
import chunklab.pyramid.ChunkStatus;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.io.IOException;

/** Keeps a half-made chunk from replacing a finished one on disk. */
final class ProtoGuard {
    /** Beyond this many positions the oldest are forgotten, and asking about one of those waits for the disk. */
    private static final int REMEMBERED = 1 << 16;

    private static final NbtScan STATUS = NbtScan.of("Status");

    private final Context context;
    private final GuardedStore chunks;
    private final Long2ObjectLinkedOpenHashMap<ChunkStatus> onDisk = new Long2ObjectLinkedOpenHashMap<>();

    ProtoGuard(Context context, GuardedStore chunks) {
        this.context = context;
        this.chunks = chunks;
    }

    /** What was read or written last. EMPTY stands also for nothing, and for what may be replaced as unreadable. */
    void remember(ChunkPos chunk, ChunkStatus status) {
        onDisk.putAndMoveToLast(chunk.key(), status);
        if (onDisk.size() > REMEMBERED) {
            onDisk.removeFirst();
        }
    }

    /** Throws if the disk could not be asked, unless the guard is best effort: then the answer is no. */
    boolean isExistingChunkFull(ChunkPos chunk) throws IOException {
        ChunkStatus status = onDisk.get(chunk.key());
        if (status == null) {
            status = context.threads
                    .await(chunks.read(
                            chunk,
                            nbt -> STATUS.read(nbt)
                                    .getString("Status")
                                    .flatMap(ChunkStatus::ofSavedName)
                                    .orElseThrow(() -> new NbtException("it has no known status"))))
                    .orElse(ChunkStatus.EMPTY);
            remember(chunk, status);
        }
        return status == ChunkStatus.FULL;
    }
}
