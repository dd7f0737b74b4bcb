package chunklab.level;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.LightKind;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkStatus;
import chunklab.region.DamagedChunkException;
import chunklab.region.RecordedPosition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Sets a block, with all that follows from it: the light around it is stale, and its point of interest may change.
 *
 * @param generates whether the level does, and so has loaded every neighbour of a finished chunk
 */
record BlockEdits(ChunkRequests requests, ChunkStorage chunks, PoiStorage poi, boolean generates) {
    /** All that can fail comes first, so an edit that throws has changed nothing. */
    BlockState set(int x, int y, int z, BlockState state) throws IOException {
        ChunkAccess chunk = chunks.editable(requests.fullChunk(ChunkPos.ofBlock(x, z)));
        List<Runnable> spoilLight = new ArrayList<>();
        for (ChunkPos near : LightKind.chunksInReach(x, z)) {
            spoilLight.add(prepareToSpoil(near));
        }
        BlockState old = chunk.edit(x, y, z, state);
        if (!old.equals(state)) {
            chunks.noteChanges(chunk);
            spoilLight.forEach(Runnable::run);
            poi.onBlockChanged(chunk, x, y, z, old, state);
        }
        return old;
    }

    private Runnable prepareToSpoil(ChunkPos pos) throws IOException {
        ChunkHolder holder = requests.map().holder(pos);
        if (holder == null || (holder.reached() != ChunkStatus.FULL && !generates)) {
            return prepareToSpoilOnDisk(pos);
        }
        // One that waits to be unloaded may have been saved for the last time, so a ticket takes it back.
        ChunkAccess loaded = chunks.editable(
                requests.map().isDropped(holder) ? requests.fullChunk(pos) : requests.reach(holder, ChunkStatus.EMPTY));
        return () -> {
            loaded.spoilLight();
            chunks.noteChanges(loaded);
        };
    }

    /**
     * A chunk that is not loaded may be unfinished or in an old layout, so it is never parsed: its tag loses one key, and
     * is written back. A level that does not generate lights nothing, so one that is marked need not be read again.
     */
    private Runnable prepareToSpoilOnDisk(ChunkPos pos) throws IOException {
        Optional<CompoundTag> lit = chunks.markedUnlit.get(pos) != null ? Optional.empty() : savedIfLit(pos);
        chunks.checkEditable(pos, lit.flatMap(tag -> tag.getInt("DataVersion")).orElse(0));
        return () -> {
            chunks.markedUnlit.put(pos, true);
            lit.ifPresent(tag -> {
                RecordedPosition.bodyOf(tag).remove(ChunkSnapshot.LIT);
                chunks.ledger.write(pos, () -> tag);
            });
        };
    }

    private Optional<CompoundTag> savedIfLit(ChunkPos pos) throws IOException {
        try {
            return chunks.awaitTag(pos, Nbt::read)
                    .filter(tag -> RecordedPosition.bodyOf(tag).get(ChunkSnapshot.LIT) != null);
        } catch (DamagedChunkException unread) {
            if (unread.fault().mayBeSound()) {
                throw unread;
            }
            // No game will load its light.
            return Optional.empty();
        }
    }
}
