package chunklab.level;

import chunklab.chunk.ChunkSnapshot;
import chunklab.store.SavedDataStorage;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.util.List;

/** Everything that a level keeps on disk, and the parts that look after each kind. */
final class Stores {
    final GuardedStore chunks;
    final ProtoGuard guard;
    final ChunkSaver saver;
    final EntityStore entities;
    final PoiStore poi;
    final StructureCheck structures;
    final SavedDataStorage data;
    final List<GuardedStore> regionStores;

    Stores(Context context) {
        GuardedStore entityStore = new GuardedStore(StoreFolder.Kind.ENTITIES, context);
        GuardedStore poiStore = new GuardedStore(StoreFolder.Kind.POI, context);
        this.chunks = new GuardedStore(StoreFolder.Kind.CHUNKS, context);
        this.regionStores = List.of(chunks, entityStore, poiStore);
        this.guard = new ProtoGuard(context, chunks);
        this.entities = new EntityStore(context, entityStore);
        this.poi = new PoiStore(context, poiStore);
        this.saver = new ChunkSaver(context, chunks, guard, poi);
        this.structures = new StructureCheck(context, chunks);
        this.data = new SavedDataStorage(
                context.folder.resolve("data"),
                context.options.storage.disk(),
                context.threads,
                ChunkSnapshot.DATA_VERSION);
    }

    int writesInFlight() {
        return regionStores.stream().mapToInt(GuardedStore::writesInFlight).sum();
    }

    /** Closes every store, and then throws the first failure. */
    void close() throws IOException {
        IOException first = null;
        for (GuardedStore store : regionStores) {
            try {
                store.worker.close();
            } catch (IOException failure) {
                first = first == null ? failure : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
