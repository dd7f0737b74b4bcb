package chunklab.level;

import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.ChunkView;
import chunklab.chunk.LevelChunk;
import chunklab.chunk.ProtoChunk;
import chunklab.generation.GeneratingChunkMap;
import chunklab.generation.GenerationChunkHolder;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.FullChunkStatus;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;

/** The two ends of the pipeline: a chunk's way in from the disk, and its arrival in the world. */
final class ChunkLoader implements GeneratingChunkMap {
    private final Context context;
    private final Stores stores;
    private final LongFunction<ChunkHolder> holders;

    ChunkLoader(Context context, Stores stores, LongFunction<ChunkHolder> holders) {
        this.context = context;
        this.stores = stores;
        this.holders = holders;
    }

    @Override
    public GenerationChunkHolder holderAt(long chunkKey) {
        return holders.apply(chunkKey);
    }

    /** Read on the IO lane, upgraded and parsed on the pool, installed on the server thread, with POI read alongside. */
    @Override
    public CompletableFuture<ProtoChunk> load(ChunkPos pos) {
        CompletableFuture<Void> poi =
                CompletableFuture.completedFuture(pos).thenComposeAsync(stores.poi.columns::prefetch, context.server);
        return stores.chunks
                .read(pos, nbt -> ChunkSnapshot.parse(pos, context.options.upgrade.apply(Nbt.read(nbt))))
                .thenCombine(poi, (saved, unused) -> saved)
                .thenApplyAsync(saved -> install(pos, saved), context.server);
    }

    private ProtoChunk install(ChunkPos pos, Optional<ChunkSnapshot> saved) {
        ProtoChunk chunk = saved.map(ChunkSnapshot::toChunk).orElseGet(() -> new ProtoChunk(pos));
        stores.guard.remember(pos, chunk.status());
        if (saved.isPresent()) {
            stores.poi.derive(chunk, false);
        }
        return chunk;
    }

    @Override
    public void onFull(LevelChunk chunk, boolean generated) {
        ChunkHolder holder = holders.apply(chunk.pos().key());
        holder.full = chunk;
        List<CompoundTag> entities = chunk.takeEntities();
        if (!entities.isEmpty()) {
            stores.entities.add(chunk.pos(), entities);
            if (holder.wanted == FullChunkStatus.INACCESSIBLE) {
                stores.entities.columns.release(chunk.pos());
            }
        }
        if (generated) {
            stores.poi.derive(chunk, true);
        }
        chunk.setUnsavedListener(() -> stores.saver.onUnsaved(holder));
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        context.listener.onStep(chunk, step, generating);
    }

    @Override
    public void onStructureStarts(ChunkView chunk) {
        context.server.execute(() -> stores.structures.onStartsAvailable(chunk));
    }

    @Override
    public void onStepFailed(ChunkPos chunk, ChunkStatus status, Throwable cause) {
        context.report(Failure.Operation.GENERATE, "chunk", chunk, cause);
    }

    @Override
    public void onWarning(String message) {
        context.server.execute(() -> context.listener.onWarning(message));
    }
}
