package chunklab.region;

import static java.util.Objects.requireNonNull;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A folder of region files, of which the 256 most recently used stay open. For one thread at a time. */
public final class RegionFileStorage implements Closeable {
    private static final int MAX_OPEN_FILES = 256;

    private final Path folder;
    private final StorageOptions options;
    private final LinkedHashMap<RegionPos, RegionFile> open = new LinkedHashMap<>(16, 0.75f, true);

    /** A file that failed to flush as it was closed has lost writes, which the next flush must not hide. */
    private @Nullable IOException unreported;

    public RegionFileStorage(Path folder, StorageOptions options) {
        this.folder = folder;
        this.options = options;
    }

    /** Valid until the next call on this storage. */
    public RegionFile file(RegionPos region) throws IOException {
        RegionFile file = open.get(region);
        if (file == null) {
            if (open.size() == MAX_OPEN_FILES) {
                evict(open.keySet().iterator().next());
            }
            file = RegionFile.open(folder.resolve(region.fileName()), options);
            open.put(region, file);
        }
        return file;
    }

    /** {@link RegionFile#commit}. After a failure the file is opened afresh, so the next write may succeed. */
    public void commit(RegionPos region, Map<ChunkPos, Optional<Payload>> changes) throws IOException {
        RegionFile file = file(region);
        try {
            file.commit(changes);
        } catch (Throwable failure) {
            evict(region);
            throw failure;
        }
    }

    public void flush() throws IOException {
        for (Map.Entry<RegionPos, RegionFile> entry : new LinkedHashMap<>(open).entrySet()) {
            try {
                entry.getValue().flush();
            } catch (IOException failure) {
                remember(entry.getKey(), failure);
                evict(entry.getKey());
            }
        }
        report();
    }

    @Override
    public void close() throws IOException {
        List.copyOf(open.keySet()).forEach(this::evict);
        report();
    }

    private void evict(RegionPos region) {
        try {
            requireNonNull(open.remove(region)).close();
        } catch (IOException failure) {
            remember(region, failure);
        }
    }

    private void remember(RegionPos region, IOException failure) {
        if (unreported == null) {
            unreported = new IOException(folder.resolve(region.fileName()) + ": " + failure.getMessage(), failure);
        }
    }

    private void report() throws IOException {
        IOException failure = unreported;
        unreported = null;
        if (failure != null) {
            throw failure;
        }
    }
}
