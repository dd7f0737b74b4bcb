package chunklab.level;

import static java.util.Objects.requireNonNullElse;

import chunklab.chunk.WorldHeight;
import chunklab.disk.SoleWriter;
import chunklab.exec.Futures;
import chunklab.exec.ServerLoop;
import chunklab.exec.Threads;
import chunklab.region.WriteMode;
import chunklab.store.DimensionFolder;
import chunklab.store.IOWorker;
import chunklab.store.SavedDataStorage;
import chunklab.store.StoreFolder;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;

/** The four folders of a dimension, from when a level opens them until it lets them go. */
final class Stores implements Closeable {
    final ChunkStorage chunks;
    final EntityStorage entities;
    final PoiStorage poi;
    final SavedDataStorage data;
    final List<SaveLedger> ledgers;
    private final DimensionFolder folder;

    /** Each store of regions has a writer of its own. This one is for the saved data. */
    private final SoleWriter writer;

    /** Only reads. */
    Stores(DimensionFolder folder, LevelOptions options, Threads threads, ServerLoop server, Events events) {
        BiFunction<String, StoreFolder.Kind, GuardedReader> reader = (name, kind) -> {
            IOWorker files = new IOWorker(folder.path().resolve(kind.folderName()), options.storage, threads);
            SaveLedger ledger =
                    new SaveLedger(name, files, options.storage.writes() != WriteMode.UNSYNCED, server, events);
            boolean mayReplace = kind == StoreFolder.Kind.CHUNKS ? options.generates() : !options.readOnly;
            return new GuardedReader(ledger, options.guard, mayReplace, Futures.orCaller(threads.workers()), events);
        };
        WorldHeight height = requireNonNullElse(
                options.height, folder.isNetherOrEnd() ? WorldHeight.NETHER_AND_END : WorldHeight.OVERWORLD);
        this.folder = folder;
        this.writer = new SoleWriter(folder.disk());
        this.chunks = new ChunkStorage(reader.apply("chunk", StoreFolder.Kind.CHUNKS), threads, options, height);
        this.entities = new EntityStorage(reader.apply("entities", StoreFolder.Kind.ENTITIES), server);
        this.poi = new PoiStorage(reader.apply("poi", StoreFolder.Kind.POI), server, options.generates());
        this.data = new SavedDataStorage(folder.path().resolve("data"), writer, threads, options.dataVersion);
        if (options.readOnly) {
            data.stopWriting("open for reading only");
        }
        this.ledgers = List.of(chunks.ledger, entities.ledger, poi.ledger);
    }

    /** A level saves chunks that it read long before, so it must be the one writer from before its first read. */
    void claim() throws IOException {
        for (SaveLedger ledger : ledgers) {
            ledger.store.claimFolder();
        }
        folder.lockWorld(writer);
    }

    /** Closes each, whatever the others throw. */
    @Override
    public void close() throws IOException {
        try (writer;
                IOWorker chunkFiles = chunks.ledger.store;
                IOWorker entityFiles = entities.ledger.store;
                IOWorker poiFiles = poi.ledger.store) {
            data.stopWriting("closed");
        }
    }
}
