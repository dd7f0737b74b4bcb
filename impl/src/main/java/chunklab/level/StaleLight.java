package chunklab.level;

import chunklab.chunk.ChunkSnapshot;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.DamagedChunkException;
import chunklab.region.RecordedPosition;
import java.io.IOException;
import java.util.Optional;

/**
 * Marks chunks that are not loaded as not lit. Only a level that does not generate edits beside those. Such a chunk may
 * be unfinished or in an old layout, so it is never parsed: its tag loses one key, and is written back.
 */
final class StaleLight {
    private final ChunkStorage chunks;

    /** Such a level lights nothing, so a chunk that is marked stays so, and need not be read for each edit. */
    private final RecentChunks<Boolean> marked = new RecentChunks<>();

    StaleLight(ChunkStorage chunks) {
        this.chunks = chunks;
    }

    /** Waits for the disk, and returns the marking, which cannot fail. Throws if the chunk is lit and must not be saved. */
    Runnable prepare(ChunkPos pos) throws IOException {
        Optional<CompoundTag> lit = isMarked(pos) ? Optional.empty() : ifLit(pos);
        return () -> {
            marked.put(pos, true);
            lit.ifPresent(tag -> {
                RecordedPosition.bodyOf(tag).remove(ChunkSnapshot.LIT);
                chunks.ledger.write(pos, () -> tag);
            });
        };
    }

    /** A load that was under way at the time may have read it as lit all the same. */
    boolean isMarked(ChunkPos pos) {
        return marked.get(pos) != null;
    }

    private Optional<CompoundTag> ifLit(ChunkPos pos) throws IOException {
        Optional<CompoundTag> lit;
        try {
            lit = chunks.awaitTag(pos, Nbt::read)
                    .filter(tag -> RecordedPosition.bodyOf(tag).get(ChunkSnapshot.LIT) != null);
        } catch (DamagedChunkException unread) {
            if (unread.fault().mayBeSound()) {
                throw unread;
            }
            // No game will load its light.
            return Optional.empty();
        }
        chunks.checkEditable(pos, lit.flatMap(tag -> tag.getInt("DataVersion")).orElse(0));
        return lit;
    }
}
