package chunklab.peers;

import chunklab.conform.Claim;
import chunklab.conform.RegionStore;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A folder, for a library that offers one region file at a time, writes at once, and cannot delete. */
abstract class FileStore<F extends Closeable, T> implements RegionStore<T> {
    private final Map<RegionPos, F> files = new HashMap<>();
    private Path folder = Path.of("");

    abstract F openFile(Path path, RegionPos region) throws Exception;

    @Override
    public Set<Claim> claims() {
        return Set.of(Claim.WRITE);
    }

    @Override
    public void open(Path next) {
        folder = next;
    }

    /** For reading, which must not create a file. */
    final Optional<F> existing(int x, int z) throws Exception {
        RegionPos region = new ChunkPos(x, z).region();
        return files.containsKey(region) || Files.exists(folder.resolve(region.fileName()))
                ? Optional.of(file(x, z))
                : Optional.empty();
    }

    final F file(int x, int z) throws Exception {
        RegionPos region = new ChunkPos(x, z).region();
        F file = files.get(region);
        if (file == null) {
            file = openFile(folder.resolve(region.fileName()), region);
            files.put(region, file);
        }
        return file;
    }

    @Override
    public void close() throws IOException {
        for (F file : files.values()) {
            file.close();
        }
        files.clear();
    }
}
