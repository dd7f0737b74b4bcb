package chunklab.store;

import static chunklab.region.RegionFileStorage.MOST_REGIONS_TOGETHER;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Payload;
import chunklab.region.StorageOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Writes that wait for the disk, oldest first, one for each chunk. Belongs to the IO lane. */
final class PendingWrites {
    private static final int MAX_BATCH_BYTES = 16 << 20;

    /** Keeps the search for a batch short when a long backlog is scattered over many regions. */
    private static final int MAX_ENTRIES_SEARCHED = 4 * RegionPos.CHUNKS;

    /** What to store; empty deletes. {@code compressLater} means the payload is bare NBT that the lane compresses. */
    record Content(Optional<Payload> payload, boolean compressLater) {
        Optional<Payload> compressed(StorageOptions options) {
            return payload.map(
                    it -> compressLater ? Payload.compress(it.bytes(), options.compression(), options.engine()) : it);
        }

        int bytes() {
            return payload.map(ready -> ready.bytes().length).orElse(0);
        }
    }

    /** The content may still be on a worker. All the stores that this one replaced share {@code written}. */
    record Write(ChunkPos chunk, CompletableFuture<Content> content, CompletableFuture<Void> written) {}

    private final Map<ChunkPos, Write> writes = new LinkedHashMap<>();

    /** Takes over the place in line, and the future, of an earlier write of the same chunk. */
    Write put(ChunkPos chunk, CompletableFuture<Content> content) {
        Write earlier = writes.get(chunk);
        Write write = new Write(chunk, content, earlier == null ? new CompletableFuture<>() : earlier.written());
        writes.put(chunk, write);
        return write;
    }

    @Nullable
    Write get(ChunkPos chunk) {
        return writes.get(chunk);
    }

    /** Ends when the writes that are pending now have, however they went. */
    CompletableFuture<?> allEnded() {
        return Futures.all(writes.values().stream().map(Write::written).toList())
                .exceptionally(recorded -> null);
    }

    /** Fails and removes every write, and returns their chunks. */
    List<ChunkPos> failAll(Throwable cause) {
        List<Write> all = List.copyOf(writes.values());
        writes.clear();
        all.forEach(write -> write.written().completeExceptionally(cause));
        return all.stream().map(Write::chunk).toList();
    }

    /**
     * Removes the oldest write whose content is ready or has failed. With {@code many} it goes on, for as many regions as
     * can be committed together.
     */
    List<Write> takeReady(boolean many) {
        List<Write> batch = new ArrayList<>();
        Set<RegionPos> regions = new HashSet<>();
        long bytes = 0;
        int searched = 0;
        for (Iterator<Write> line = writes.values().iterator(); line.hasNext(); ) {
            Write write = line.next();
            RegionPos region = write.chunk().region();
            CompletableFuture<Content> content = write.content();
            if (content.isDone() && (regions.size() < MOST_REGIONS_TOGETHER || regions.contains(region))) {
                line.remove();
                regions.add(region);
                batch.add(write);
                bytes += content.isCompletedExceptionally() ? 0 : content.join().bytes();
            }
            if (!batch.isEmpty() && (!many || bytes >= MAX_BATCH_BYTES || ++searched == MAX_ENTRIES_SEARCHED)) {
                break;
            }
        }
        return batch;
    }
}
