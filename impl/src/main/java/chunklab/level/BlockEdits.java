package chunklab.level;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.LightKind;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Sets a block, with all that follows from it: the light around it is stale, and its point of interest may change. */
record BlockEdits(ChunkMap map, ChunkRequests requests, Stores stores) {
    /** All that can fail comes first, so an edit that throws has changed nothing. */
    BlockState set(ChunkAccess chunk, int x, int y, int z, BlockState state) throws IOException {
        stores.chunks.editable(chunk);
        List<Runnable> spoilLight = new ArrayList<>();
        for (ChunkPos near : LightKind.chunksInReach(x, z)) {
            spoilLight.add(prepareToSpoil(near));
        }
        BlockState old = chunk.edit(x, y, z, state);
        if (!old.equals(state)) {
            stores.chunks.noteChanges(chunk);
            spoilLight.forEach(Runnable::run);
            stores.poi.onBlockChanged(chunk, x, y, z, old, state);
        }
        return old;
    }

    private Runnable prepareToSpoil(ChunkPos pos) throws IOException {
        ChunkHolder holder = map.holder(pos);
        if (holder == null || (holder.reached() != ChunkStatus.FULL && !stores.chunks.generates())) {
            return stores.staleLight.prepare(pos);
        }
        // One that waits to be unloaded may have been saved for the last time, so a ticket takes it back.
        ChunkAccess loaded = stores.chunks.editable(
                map.isDropped(holder) ? requests.fullChunk(pos) : map.reach(holder, ChunkStatus.EMPTY));
        return () -> {
            loaded.spoilLight();
            stores.chunks.noteChanges(loaded);
        };
    }
}
