package chunklab.level;

import chunklab.chunk.ChunkAccess;
import chunklab.generation.GenerationChunkHolder;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.FullChunkStatus;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A holder is the level's record of one position, and exists while a ticket reaches it or its chunk awaits a save. */
final class ChunkHolder extends GenerationChunkHolder {
    /** As far as it has been confirmed. */
    FullChunkStatus fullStatus = FullChunkStatus.INACCESSIBLE;

    /** For each state that its level asks for: ends when it is reached, has failed, or is no longer wanted. */
    final Map<FullChunkStatus, CompletableFuture<Void>> promotions = new EnumMap<>(FullChunkStatus.class);

    /** When the eager sweep may next write it; null for at once. */
    @Nullable
    Long cooldownEndsNanos;

    ChunkHolder(ChunkPos pos, ChunkLevel levels) {
        super(pos, levels);
    }

    ChunkState state(SaveLedger ledger) {
        ChunkAccess chunk = chunk();
        boolean unsaved = (chunk != null && chunk.isUnsaved()) || ledger.isUnsaved(pos());
        return new ChunkState(level(), reached(), fullStatus, claims(), unsaved);
    }

    boolean isReadyForSaving() {
        return saveSync().isDone();
    }
}
