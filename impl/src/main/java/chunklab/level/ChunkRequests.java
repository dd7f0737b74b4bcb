package chunklab.level;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkView;
import chunklab.exec.Futures;
import chunklab.exec.ServerLoop;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.FullChunkStatus;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The ways in which a level's caller asks for a chunk, and waits for it while the server thread does chunk work. */
record ChunkRequests(ChunkMap map, ServerLoop server, Events events) {
    private static final TicketType REQUEST = new TicketType("request", 1);

    ChunkAccess fullChunk(ChunkPos chunk) throws IOException {
        map.tickets.add(REQUEST, chunk, ChunkLevel.FULL);
        map.runUpdates();
        ChunkHolder holder = map.holderAt(chunk);
        return holder.reached() == ChunkStatus.FULL ? requireNonNull(holder.chunk()) : reach(holder, ChunkStatus.FULL);
    }

    /** Runs chunk work until the holder, whose ticket level must allow it, has reached the status. */
    ChunkAccess reach(ChunkHolder holder, ChunkStatus status) throws IOException {
        CompletableFuture<Boolean> request = map.pipeline.request(holder, status);
        try {
            if (!server.runWhileBusy(request, map::runUpdates) || !Futures.valueOf(request)) {
                throw new IOException("the work on it was lost or cancelled");
            }
        } catch (IOException | RuntimeException | Error failure) {
            throw new IOException("chunk " + holder.pos() + " is not available: " + Futures.describe(failure), failure);
        }
        return requireNonNull(holder.chunk());
    }

    CompletableFuture<Optional<ChunkView>> request(ChunkPos chunk, ChunkStatus status) {
        map.updateLevels();
        ChunkHolder holder = map.holder(chunk);
        if (holder == null) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        CompletableFuture<Optional<ChunkView>> result = map.pipeline
                .request(holder, status)
                .thenApply(reached -> reached ? Optional.<ChunkView>ofNullable(holder.chunk()) : Optional.empty());
        // A task of its own, so that what the caller chains to it does not run in the middle of an update.
        return result.isDone() ? result : result.whenCompleteAsync((value, failure) -> {}, server);
    }

    LoadCounter countLoads() {
        map.runUpdates();
        return new LoadCounter(map.holders().stream()
                .flatMap(holder -> Stream.ofNullable(holder.promotions.get(FullChunkStatus.FULL)))
                .filter(promotion -> !promotion.isDone())
                .toList());
    }

    void runUntilDone(CompletableFuture<?> future) throws IOException {
        Futures.whenDone(future, server, wakeUp -> {});
        BooleanSupplier done = () -> future.isDone() || events.hasKept();
        if (!server.runWhileBusy(done, map::runUpdates) && map.pipeline.liveTasks() > 0) {
            throw new IOException("a thread died with work for the level");
        }
        server.runUntil(done, Long.MAX_VALUE, map::runUpdates);
    }
}
