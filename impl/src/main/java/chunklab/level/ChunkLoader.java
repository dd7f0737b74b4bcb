package chunklab.level;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkView;
import chunklab.exec.Futures;
import chunklab.generation.GeneratingChunkMap;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.LongFunction;

/** The two ends of the pipeline: a chunk's way in from the disk, and its arrival in the world. */
record ChunkLoader(LongFunction<ChunkHolder> holders, Stores stores, Executor server, Events events)
        implements GeneratingChunkMap {

    @Override
    public ChunkHolder holderAt(long chunkKey) {
        return holders.apply(chunkKey);
    }

    /** The chunk and its points of interest are read side by side, and installed together on the server thread. */
    @Override
    public CompletableFuture<ChunkAccess> load(ChunkPos pos) {
        return CompletableFuture.completedFuture(pos)
                .thenComposeAsync(
                        unused -> stores.chunks.read(pos).thenCombine(stores.poi.prefetch(pos), (saved, read) -> saved),
                        server)
                .thenApplyAsync(Futures.io(saved -> install(pos, saved)), server);
    }

    private ChunkAccess install(ChunkPos pos, Optional<ChunkAccess> saved) throws IOException {
        ChunkAccess chunk = stores.chunks.accept(pos, saved);
        if (saved.isPresent() && !chunk.isTooNewToSave()) {
            stores.poi.derive(chunk, false);
        }
        return chunk;
    }

    @Override
    public void onFull(ChunkAccess chunk, boolean generated) {
        if (!stores.chunks.canSave(chunk)) {
            return;
        }
        List<CompoundTag> carried = chunk.entities();
        if (!carried.isEmpty()) {
            chunk.setEntities(List.of());
            stores.entities.edit(chunk, column -> column.addAll(carried));
            if (holderAt(chunk.pos().key()).level() > ChunkLevel.FULL) {
                stores.entities.release(chunk.pos());
            }
        }
        if (stores.chunks.markedUnlit.get(chunk.pos()) != null) {
            chunk.spoilLight();
        }
        stores.chunks.noteChanges(chunk);
        if (generated) {
            stores.poi.derive(chunk, true);
        }
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        events.onStep(chunk, step, generating);
    }

    @Override
    public void onStructureStarts(ChunkView chunk) {
        Set<String> ids = new TreeSet<>(chunk.structureStarts().keySet());
        server.execute(() -> stores.chunks.knownStarts.put(chunk.pos(), Collections.unmodifiableSet(ids)));
    }

    @Override
    public void onStepFailed(ChunkPos chunk, ChunkStatus status, Throwable cause) {
        events.report(Failure.Operation.GENERATE, stores.chunks.ledger.name, chunk, cause);
    }

    @Override
    public void onWarning(String message) {
        server.execute(() -> events.tell(listener -> listener.onWarning(message)));
    }
}
