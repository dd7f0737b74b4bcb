package chunklab.sharing;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.WorldHeight;
import chunklab.disk.Disk;
import chunklab.disk.InUseException;
import chunklab.exec.Threads;
import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelOptions;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.store.IOWorker;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/** Any way into a dimension's terrain, seen as a number in each chunk. The number is the name of its first block. */
interface Handle extends Closeable {
    enum Kind {
        REGION_FILE,
        STORE,
        LEVEL,
        READ_ONLY_LEVEL;

        Handle open(Path dimension, Disk disk, Threads threads) throws IOException {
            StorageOptions storage = StorageOptions.defaults().with(disk);
            // Only a level with a generator may create its dimension.
            LevelOptions writing =
                    disk.exists(dimension) ? LevelOptions.editOnly() : LevelOptions.of(ChunkGenerator.VOID);
            LevelOptions level = this == LEVEL ? writing : LevelOptions.readOnly();
            try {
                return switch (this) {
                    case REGION_FILE -> new OfFile(RegionFile.open(dimension.resolve("region/r.0.0.mca"), storage));
                    case STORE -> new OfStore(new IOWorker(dimension.resolve("region"), storage, threads), threads);
                    case LEVEL, READ_ONLY_LEVEL ->
                        new OfLevel(Level.open(dimension, level.storage(storage).threads(threads)));
                };
            } catch (UncheckedIOException refused) {
                throw refused.getCause();
            }
        }
    }

    int read(ChunkPos chunk) throws IOException;

    /** It is durable when this returns. */
    void write(ChunkPos chunk, int number) throws IOException;

    static byte[] nbt(ChunkPos pos, int number) {
        ChunkAccess chunk = new ChunkAccess(pos, new WorldHeight(0, 1));
        chunk.setBlock(0, 0, 0, block(number));
        chunk.finish(Pyramids.V26_3.generation().step(ChunkStatus.FULL));
        return Nbt.write(new ChunkSnapshot(chunk).toTag());
    }

    /** Writes through a handle of its own. */
    static void writeOnce(Path file, ChunkPos chunk, int number) throws IOException {
        try (Handle handle = new OfFile(RegionFile.open(file))) {
            handle.write(chunk, number);
        }
    }

    static int readOnce(Path file, ChunkPos chunk) throws IOException {
        try (Handle handle = new OfFile(RegionFile.open(file))) {
            return handle.read(chunk);
        }
    }

    /** Whether this is a refusal for the sake of another writer, however it is wrapped. */
    static boolean isRefusal(Throwable thrown) {
        return thrown != null && (thrown instanceof InUseException || isRefusal(thrown.getCause()));
    }

    private static BlockState block(int number) {
        return BlockState.of("test:" + number);
    }

    private static int numberOf(BlockState block) {
        return Integer.parseInt(block.name().substring("test:".length()));
    }

    private static int numberIn(ChunkPos pos, Optional<CompoundTag> tag) throws IOException {
        return numberOf(ChunkSnapshot.parse(pos, tag.orElseThrow(), WorldHeight.OVERWORLD)
                .block(0, 0, 0));
    }

    record OfFile(RegionFile file) implements Handle {
        @Override
        public int read(ChunkPos chunk) throws IOException {
            return numberIn(chunk, file.read(chunk, Nbt::read));
        }

        @Override
        public void write(ChunkPos chunk, int number) throws IOException {
            file.write(chunk, nbt(chunk, number));
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    record OfStore(IOWorker store, Threads threads) implements Handle {
        @Override
        public int read(ChunkPos chunk) throws IOException {
            return numberIn(chunk, threads.await(store.load(chunk, Nbt::read)));
        }

        @Override
        public void write(ChunkPos chunk, int number) throws IOException {
            threads.await(store.store(chunk, nbt(chunk, number)));
        }

        @Override
        public void close() throws IOException {
            try {
                store.close();
            } catch (IOException notSaved) {
                // It tells once more of a write that was refused.
                if (!isRefusal(notSaved)) {
                    throw notSaved;
                }
            }
        }
    }

    record OfLevel(Level level) implements Handle {
        @Override
        public int read(ChunkPos chunk) throws IOException {
            int number = numberOf(level.getChunk(chunk).block(0, 0, 0));
            // Lets it unload, so that a later read may be from the disk.
            level.tick();
            level.flush();
            return number;
        }

        @Override
        public void write(ChunkPos chunk, int number) throws IOException {
            level.setBlock(chunk.x() * 16, 0, chunk.z() * 16, block(number));
            level.flush();
        }

        @Override
        public void close() throws IOException {
            level.close();
        }
    }
}
