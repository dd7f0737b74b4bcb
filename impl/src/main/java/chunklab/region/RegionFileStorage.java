package chunklab.region;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import chunklab.disk.SoleWriter;
import chunklab.exec.Futures;
import chunklab.exec.SideBySide;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A folder of region files, of which the 256 most recently used stay open. For one thread at a time. */
@Internal
public final class RegionFileStorage implements Closeable {
    /** The limit of {@link #commitTogether}. It is well under the open files, so none of them is closed meanwhile. */
    public static final int MOST_REGIONS_TOGETHER = 64;

    private static final int MAX_OPEN_FILES = 256;
    private static final int MOST_THREADS = 32;

    /** Shared by all the files, so one that is closed to make room stays claimed. For any thread. */
    public final SoleWriter writer;

    private final Path folder;
    private final StorageOptions options;
    private final BiConsumer<ChunkPos, IOException> dropped;
    private final LinkedHashMap<RegionPos, RegionFile> open = new LinkedHashMap<>(16, 0.75f, true);

    /** After a failure, the header that is read from these files may not be the one on the disk. */
    private final Set<RegionPos> inDoubt = new HashSet<>();

    /** {@code dropped} hears of each chunk that a failed sync may have lost. Only writing it again brings it back. */
    public RegionFileStorage(Path folder, StorageOptions options, BiConsumer<ChunkPos, IOException> dropped) {
        this.writer = new SoleWriter(options.disk());
        this.folder = folder;
        this.options = options;
        this.dropped = dropped;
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
                file.writer.protocol.distrustHeader();
            }
            open.put(region, file);
        }
        return file;
    }

    /**
     * Commits to the regions side by side, and returns when all have ended. Regions share no file, so each keeps its own
     * order of writes, and succeeds or fails alone. After a failure its file is opened afresh, so the next write may
     * succeed. The check is {@code aCommitThatOverlapsAnotherRegionsKeepsItsPromise}.
     *
     * @param checked the regions in which a commit has looked for other writers since these changes were asked for
     */
    public Map<RegionPos, CompletableFuture<?>> commitTogether(
            Map<RegionPos, Map<ChunkPos, Optional<Payload>>> changes, Set<RegionPos> checked, Threads threads)
            throws IOException {
        Map<RegionPos, CompletableFuture<?>> results = new LinkedHashMap<>();
        SideBySide commits = new SideBySide();
        changes.forEach((region, its) -> {
            Function<RegionFile, RegionFile> commit = Futures.io(file -> {
                file.commit(its, checked.contains(region));
                return file;
            });
            results.put(region, Futures.call(Runnable::run, () -> file(region)).thenApplyAsync(commit, commits));
        });
        try {
            for (int helpers = Math.min(MOST_THREADS, changes.size()) - 1; helpers > 0; helpers--) {
                threads.io().execute(commits::work);
            }
        } catch (RuntimeException | OutOfMemoryError closedOrNoMoreThreads) {
            // This thread takes jobs too, so they all end even without help.
        }
        commits.work();
        threads.await(Futures.all(results.values()).exceptionally(inItsResult -> null));
        results.forEach((region, result) -> {
            if (result.isCompletedExceptionally() && open.containsKey(region)) {
                evict(region);
                inDoubt.add(region);
            }
        });
        return results;
    }

    /** Makes every commit durable, but for those that it reports as dropped. */
    public void flush() {
        new LinkedHashMap<>(open).forEach((region, file) -> {
            if (!sync(region, file, file::flush)) {
                evict(region);
            }
        });
    }

    /** Flushes too. */
    @Override
    public void close() throws IOException {
        try (writer) {
            List.copyOf(open.keySet()).forEach(this::evict);
        }
    }

    private void evict(RegionPos region) {
        RegionFile file = requireNonNull(open.remove(region));
        sync(region, file, file);
    }

    private boolean sync(RegionPos region, RegionFile file, Closeable flushOrClose) {
        Set<ChunkPos> covered = file.writer.protocol.unflushedChunks();
        try {
            flushOrClose.close();
            return true;
        } catch (Throwable failure) {
            inDoubt.add(region);
            IOException named =
                    new IOException(folder.resolve(region.fileName()) + ": " + failure.getMessage(), failure);
            covered.forEach(chunk -> dropped.accept(chunk, named));
            return false;
        }
    }
}
