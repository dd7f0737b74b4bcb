package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.ticket.TicketType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings chunks to FULL as a pregeneration tool does: a ticket for each, a bounded number at a time. */
public final class Pregenerator {
    private static final TicketType TICKET = new TicketType("pregeneration", 0);

    private final Level level;
    private final Iterator<ChunkPos> chunks;
    private final int maxInFlight;
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private int inFlight;
    private long finished;
    private boolean paused;

    public Pregenerator(Level level, Stream<ChunkPos> chunks, int maxInFlight) {
        this.level = level;
        this.chunks = chunks.iterator();
        this.maxInFlight = maxInFlight;
    }

    /** The square from {@code min} to {@code max} on both axes, row by row. */
    public static Stream<ChunkPos> rows(int min, int max) {
        return rows(min, max, min, max);
    }

    /** The same, finishing each region before the next, so that what is loaded does not grow with the square. */
    public static Stream<ChunkPos> regions(int min, int max) {
        return rows(min >> 5, max >> 5)
                .flatMap(region -> rows(
                        Math.max(min, region.x() * 32),
                        Math.min(max, region.x() * 32 + 31),
                        Math.max(min, region.z() * 32),
                        Math.min(max, region.z() * 32 + 31)));
    }

    private static Stream<ChunkPos> rows(int minX, int maxX, int minZ, int maxZ) {
        long width = maxX - minX + 1L;
        return LongStream.range(0, width * (maxZ - minZ + 1L))
                .mapToObj(index -> new ChunkPos(minX + (int) (index % width), minZ + (int) (index / width)));
    }

    /** Ends when every chunk has been FULL, or with the first failure. */
    public CompletableFuture<Void> start() {
        refill();
        return done;
    }

    public long finished() {
        return finished;
    }

    /** While paused, no new chunk is asked for. */
    public void setPaused(boolean paused) {
        this.paused = paused;
        refill();
    }

    private void refill() {
        // A chunk that is FULL already frees its place at once, so this may take several rounds.
        while (!paused && !done.isDone() && inFlight < maxInFlight && chunks.hasNext()) {
            List<ChunkPos> batch = new ArrayList<>();
            for (; inFlight < maxInFlight && chunks.hasNext(); inFlight++) {
                batch.add(chunks.next());
                level.addTicket(TICKET, batch.get(batch.size() - 1), ChunkLevel.FULL);
            }
            for (ChunkPos chunk : batch) {
                CompletableFuture<?> request = level.requestChunk(chunk, ChunkStatus.FULL);
                boolean atOnce = request.isDone();
                Futures.whenDone(request, failure -> {
                    onEnd(chunk, failure);
                    if (!atOnce) {
                        refill();
                    }
                });
            }
        }
        if (inFlight == 0 && !chunks.hasNext()) {
            done.complete(null);
        }
    }

    private void onEnd(ChunkPos chunk, @Nullable Throwable failure) {
        inFlight--;
        if (failure != null) {
            done.completeExceptionally(failure);
        } else if (!done.isDone()) {
            finished++;
            level.removeTicket(TICKET, chunk, ChunkLevel.FULL);
        }
    }
}
