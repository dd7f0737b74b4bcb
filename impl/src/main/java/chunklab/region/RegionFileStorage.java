package chunklab.region;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import chunklab.disk.SoleWriter;
import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A folder of region files, of which the 256 most recently used stay open. For one thread at a time. */
@Internal
public final class RegionFileStorage implements Closeable {
    /** The limit of {@link #commitTogether}. It is well under the open files, so none of them is closed meanwhile. */
    public static final int MOST_REGIONS_TOGETHER = 64;

    private static final int MAX_OPEN_FILES = 256;

    private final Path folder;
    private final StorageOptions options;

    /** It keeps its claim on a file that is closed to make room. */
    private final SoleWriter writer;

    private final LinkedHashMap<RegionPos, RegionFile> open = new LinkedHashMap<>(16, 0.75f, true);

    /** A failed sync may have dropped these, and no later sync brings them back: only writing them again does. */
    private final Map<ChunkPos, IOException> lost = new LinkedHashMap<>();

    /** After a failure, the header that is read from these files may not be the one on the disk. */
    private final Set<RegionPos> inDoubt = new HashSet<>();

    public RegionFileStorage(Path folder, StorageOptions options) {
        this.writer = new SoleWriter(options.disk());
        this.folder = folder;
        this.options = options;
    }

    /** Claims every region now, and not each at its first write. Any thread may call this. */
    public void claimFolder() throws IOException {
        writer.claimFolders(List.of(folder));
    }

    /** Valid until the next call on this storage. */
    public RegionFile file(RegionPos region) throws IOException {
        RegionFile file = open.get(region);
        if (file == null) {
            if (open.size() == MAX_OPEN_FILES) {
                evict(open.keySet().iterator().next());
            }
            file = RegionFile.open(folder.resolve(region.fileName()), options, SidecarIndex.NONE, writer);
            if (inDoubt.contains(region)) {
                file.distrustHeader();
            }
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
            distrust(region);
            throw failure;
        }
    }

    /**
     * Commits to each region as {@link #commit} does, but side by side on the IO threads, and returns the failures when
     * all have ended. Regions share no file, so each keeps its own order of writes, and succeeds or fails alone. The
     * check is {@code aCommitThatOverlapsAnotherRegionsKeepsItsPromise}.
     */
    public Map<RegionPos, Throwable> commitTogether(
            Map<RegionPos, Map<ChunkPos, Optional<Payload>>> changes, Threads threads) throws IOException {
        if (changes.size() > MOST_REGIONS_TOGETHER) {
            throw new IllegalArgumentException("at most " + MOST_REGIONS_TOGETHER + " regions go together");
        }
        Map<RegionPos, Throwable> failures = new LinkedHashMap<>();
        Map<RegionPos, CompletableFuture<?>> results = new LinkedHashMap<>();
        SideBySide commits = new SideBySide();
        changes.forEach((region, its) -> {
            try {
                RegionFile file = file(region);
                results.put(region, commits.add(() -> {
                    file.commit(its);
                    return file;
                }));
            } catch (IOException unopened) {
                failures.put(region, unopened);
            }
        });
        commits.run(threads);
        results.forEach((region, result) -> {
            try {
                Futures.valueOf(result);
            } catch (Throwable failure) {
                distrust(region);
                failures.put(region, failure);
            }
        });
        return failures;
    }

    /** Makes every commit durable. Throws for as long as there are {@link #lostChunks}. */
    public void flush() throws IOException {
        new LinkedHashMap<>(open).forEach((region, file) -> {
            if (!sync(region, file, file::flush)) {
                evict(region);
            }
        });
        checkNoneLost();
    }

    /** The chunks that a failed sync may have dropped and that nothing durable has replaced since, each with the cause. */
    public Map<ChunkPos, IOException> lostChunks() {
        return Collections.unmodifiableMap(lost);
    }

    /** Flushes, and closes even if that fails. */
    @Override
    public void close() throws IOException {
        try (writer) {
            List.copyOf(open.keySet()).forEach(this::evict);
        }
        checkNoneLost();
    }

    private void distrust(RegionPos region) {
        evict(region);
        inDoubt.add(region);
    }

    private void evict(RegionPos region) {
        RegionFile file = requireNonNull(open.remove(region));
        sync(region, file, file);
    }

    private boolean sync(RegionPos region, RegionFile file, Closeable flushOrClose) {
        Set<ChunkPos> covered = file.unflushedChunks();
        try {
            flushOrClose.close();
            covered.forEach(lost::remove);
            return true;
        } catch (Throwable failure) {
            IOException named =
                    new IOException(folder.resolve(region.fileName()) + ": " + failure.getMessage(), failure);
            covered.forEach(chunk -> lost.putIfAbsent(chunk, named));
            inDoubt.add(region);
            return false;
        }
    }

    private void checkNoneLost() throws IOException {
        if (!lost.isEmpty()) {
            IOException first = lost.values().iterator().next();
            throw new IOException(first.getMessage(), first);
        }
    }
}
