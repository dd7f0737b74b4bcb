package chunklab.level;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkView;
import chunklab.chunk.LevelChunk;
import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.FullChunkStatus;
import chunklab.store.SavedDataStorage;
import chunklab.ticket.PlayerViews;
import chunklab.ticket.TicketType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One dimension. Tickets say which chunks are wanted; the level loads or generates them, and saves and unloads them
 * as it is ticked.
 *
 * <pre>{@code
 * try (Level level = Level.open(folder, LevelOptions.of(new SampleGenerator(seed)))) {
 *     level.addTicket(TicketType.FORCED, new ChunkPos(0, 0), ChunkLevel.FULL);
 *     level.setBlock(8, 100, 8, BlockState.of("minecraft:bell"));
 *     level.tick();
 * }
 * }</pre>
 *
 * <p>The thread that opens a level is its server thread, and the only one that may call it. Chunk work that needs that
 * thread runs only inside these calls, so wait for a future with {@link #await}, never with {@code join}.
 *
 * <p>A chunk that fails to load or generate is reported to the {@link LevelListener}, and fails whatever needs it until
 * it has been unloaded. The methods that return such a chunk's data throw IOException.
 */
public final class Level implements Closeable {
    private static final TicketType REQUEST = new TicketType("request", 1);

    private final Thread owner = Thread.currentThread();
    private final Context context;
    private final Stores stores;
    private final ChunkMap map;
    private final PlayerViews players;
    private final Housekeeping housekeeping;
    private boolean closed;

    private Level(Context context) {
        this.context = context;
        this.stores = new Stores(context);
        this.map = new ChunkMap(context, stores);
        this.housekeeping = new Housekeeping(context, map, stores);
        this.players = new PlayerViews(map.tickets, context.options.pyramids.levels(), context.server, chunk -> {
            map.runUpdates();
            return requireNonNull(requireNonNull(map.holder(chunk)).promotions.get(FullChunkStatus.ENTITY_TICKING));
        });
    }

    /**
     * Opens the dimension whose {@code region}, {@code entities}, {@code poi} and {@code data} folders are, or will be,
     * in {@code folder}. To keep other programs out of the world, hold a {@code WorldLock} meanwhile.
     */
    public static Level open(Path folder, LevelOptions options) {
        return new Level(new Context(folder, options, options.threads != null ? options.threads : Threads.real()));
    }

    /** Levels are those of {@link ChunkLevel}. Adding a ticket again restarts its timeout. */
    public void addTicket(TicketType type, ChunkPos chunk, int level) {
        check();
        map.tickets.add(type, chunk, level);
    }

    /** Says whether there was such a ticket. */
    public boolean removeTicket(TicketType type, ChunkPos chunk, int level) {
        check();
        return map.tickets.remove(type, chunk, level);
    }

    /** Adds or moves a player, who keeps the square within {@code viewDistance} chunks ticking. */
    public void movePlayer(String player, ChunkPos chunk, int viewDistance) {
        check();
        players.move(player, chunk, viewDistance);
    }

    public void removePlayer(String player) {
        check();
        players.remove(player);
    }

    /** The finished chunk, kept loaded until the next tick. Runs chunk work while it waits for it. */
    public ChunkView getChunk(ChunkPos chunk) throws IOException {
        return fullChunk(chunk);
    }

    /** Asks for a status without adding a ticket. The result is empty if the chunk's level does not allow it. */
    public CompletableFuture<Optional<ChunkView>> requestChunk(ChunkPos chunk, ChunkStatus status) {
        check();
        map.updateLevels();
        ChunkHolder holder = map.holder(chunk);
        if (holder == null) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        CompletableFuture<Optional<ChunkView>> result = map.pipeline
                .request(holder, status)
                .thenApply(reached -> reached ? Optional.<ChunkView>ofNullable(holder.latest()) : Optional.empty());
        // A task of its own, so that what the caller chains to it does not run in the middle of an update.
        return result.isDone() ? result : result.whenCompleteAsync((value, failure) -> {}, context.server);
    }

    public BlockState getBlock(int x, int y, int z) throws IOException {
        return fullChunk(ChunkPos.ofBlock(x, z)).block(x, y, z);
    }

    /** Returns the block that was there. */
    public BlockState setBlock(int x, int y, int z, BlockState state) throws IOException {
        BlockState old = fullChunk(ChunkPos.ofBlock(x, z)).setBlock(x, y, z, state);
        stores.poi.onBlockChanged(x, y, z, old, state);
        return old;
    }

    /** Entities are opaque tags, which must not be changed once the level has them. */
    public void addEntity(ChunkPos chunk, CompoundTag entity) throws IOException {
        fullChunk(chunk);
        stores.entities.add(chunk, List.of(entity));
    }

    /** Removes one entity that equals this one, if there is any. */
    public void removeEntity(ChunkPos chunk, CompoundTag entity) throws IOException {
        fullChunk(chunk);
        stores.entities.columns.edit(chunk, column -> column.list().remove(entity));
    }

    public List<CompoundTag> getEntities(ChunkPos chunk) throws IOException {
        fullChunk(chunk);
        return List.copyOf(stores.entities.columns.getOrLoad(chunk).list());
    }

    /** Does not load the chunk. Waits for the disk unless it is loaded. */
    public List<PointOfInterest> getPointsOfInterest(ChunkPos chunk) throws IOException {
        check();
        return stores.poi.pointsIn(chunk);
    }

    /** The ids of the structures known to begin in a chunk. Does not load it, and waits for the disk unless it is. */
    public Set<String> getStructureStarts(ChunkPos chunk) throws IOException {
        check();
        return stores.structures.startsIn(chunk);
    }

    /** Written with each autosave and flush. */
    public SavedDataStorage savedData() {
        check();
        return stores.data;
    }

    /** One tick, with all the time that it wants. */
    public void tick() {
        tick(() -> true);
    }

    /** Expires tickets and runs queued chunk work, then unloads and saves for as long as {@code hasTime} says. */
    public void tick(BooleanSupplier hasTime) {
        check();
        map.tickets.tick();
        map.runUpdates();
        context.server.runQueued();
        map.runUpdates();
        housekeeping.tick(hasTime);
    }

    /** Runs chunk work as it comes, for the time between two ticks. */
    public void idle(Duration time) {
        check();
        context.server.runUntil(() -> false, time.toNanos(), map::runUpdates);
    }

    /** Runs chunk work until the future is done, and returns its value or throws its failure. */
    public <T extends @Nullable Object> T await(CompletableFuture<T> future) throws IOException {
        check();
        if (!future.isDone()) {
            Futures.whenDone(future, context.server, wakeUp -> {});
            context.server.runUntil(future::isDone, Long.MAX_VALUE, map::runUpdates);
        }
        return Futures.valueOf(future);
    }

    /** Counts the chunks that today's tickets have yet to make accessible. */
    public LoadCounter countLoads() {
        check();
        map.runUpdates();
        return new LoadCounter(map.holders().stream()
                .flatMap(holder -> Stream.ofNullable(holder.promotions.get(FullChunkStatus.FULL)))
                .filter(promotion -> !promotion.isDone())
                .toList());
    }

    /** While set, ticks neither save nor unload chunks. Points of interest, {@link #save} and {@link #flush} go on. */
    public void setNoSave(boolean noSave) {
        check();
        housekeeping.noSave = noSave;
    }

    /** How often the caller means to tick, 20 a second at first. It keeps autosaves five minutes apart. */
    public void setTickRate(double ticksPerSecond) {
        check();
        housekeeping.timer.setRate(ticksPerSecond);
    }

    /** While the caller ticks as fast as it can, autosaves are spaced by the rate that it achieves. */
    public void setSprinting(boolean sprinting) {
        check();
        housekeeping.timer.setSprinting(sprinting);
    }

    /** An autosave, now: starts writing every changed full chunk that is ready, and does not wait for the disk. */
    public void save() {
        check();
        housekeeping.save();
    }

    /**
     * Makes every full chunk, entity, point of interest and saved datum durable, and unloads what no ticket reaches.
     *
     * @throws IOException if something could not be written. It stays in memory, so a later flush can still save it.
     */
    public void flush() throws IOException {
        check();
        map.runUpdates();
        housekeeping.flush();
    }

    /** Empty if the chunk has no holder. Levels are as of the last tick or wait. */
    public Optional<ChunkState> stateOf(ChunkPos chunk) {
        checkThread();
        return Optional.ofNullable(map.holder(chunk))
                .map(holder -> new ChunkState(
                        holder.level(), holder.reached(), holder.fullStatus, holder.claims(), holder.isUnsaved()));
    }

    public LevelStats stats() {
        checkThread();
        return new LevelStats(
                map.holders().size(),
                (int) map.holders().stream()
                        .filter(holder -> holder.claims() > 0)
                        .count(),
                map.pipeline.liveTasks(),
                map.unloader.pending(),
                stores.chunks.writesInFlight(),
                players.inFlight(),
                stores.entities.columns.size() + stores.poi.columns.size());
    }

    /**
     * Drops every ticket, lets running steps end, saves everything and closes the files. It closes even if it throws,
     * so to recover from a full disk, {@link #flush} first.
     */
    @Override
    public void close() throws IOException {
        checkThread();
        if (closed) {
            return;
        }
        closed = true;
        try (Threads own = context.options.threads == null ? context.threads : null;
                Closeable files = stores::close) {
            players.removeAll();
            map.tickets.removeAll();
            map.runUpdates();
            context.server.runUntil(() -> map.pipeline.liveTasks() == 0, Long.MAX_VALUE, map::runUpdates);
            housekeeping.flush();
        }
    }

    private LevelChunk fullChunk(ChunkPos chunk) throws IOException {
        addTicket(REQUEST, chunk, ChunkLevel.FULL);
        map.runUpdates();
        ChunkHolder holder = requireNonNull(map.holder(chunk));
        if (holder.reached() != ChunkStatus.FULL) {
            CompletableFuture<Boolean> request = map.pipeline.request(holder, ChunkStatus.FULL);
            try {
                await(request);
            } catch (IOException | RuntimeException failure) {
                throw new IOException("chunk " + chunk + " is not available: " + failure.getMessage(), failure);
            }
        }
        return requireNonNull(holder.full);
    }

    private void check() {
        checkThread();
        if (closed) {
            throw new IllegalStateException("the level is closed");
        }
    }

    private void checkThread() {
        if (Thread.currentThread() != owner) {
            throw new IllegalStateException(
                    "a level may only be used by the thread that opened it, " + owner.getName());
        }
    }
}
