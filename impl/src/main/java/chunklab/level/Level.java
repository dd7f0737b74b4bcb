package chunklab.level;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkView;
import chunklab.disk.Disk;
import chunklab.exec.Futures;
import chunklab.exec.ServerLoop;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.store.DimensionFolder;
import chunklab.store.SavedDataStorage;
import chunklab.ticket.TicketType;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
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
    private final Thread owner = Thread.currentThread();
    private final @Nullable Threads ownThreads;
    private final ServerLoop server;
    private final Events events;
    private final Stores stores;
    private final ChunkMap map;
    private final ChunkRequests requests;
    private final SaveSchedule saves;
    private final BlockEdits edits;
    private boolean closed;

    private Level(DimensionFolder folder, LevelOptions options) throws IOException {
        // Real threads start only when they are given work, so there is nothing to end if the rest throws.
        Threads threads = options.threads != null ? options.threads : Threads.real();
        this.ownThreads = options.threads != null ? null : threads;
        // Somebody else's scheduler may have threads of its own.
        this.server =
                new ServerLoop(threads, !List.of(Scheduler.LANE, Scheduler.AREA).contains(options.scheduler));
        this.events = new Events(options.listener, server);

        this.stores = new Stores(folder, options, threads, server, events);
        this.map = new ChunkMap(options, threads, server, stores, events);
        this.requests = new ChunkRequests(map, server, events);
        this.saves = new SaveSchedule(map, stores, server, threads::nanoTime, events);
        this.edits = new BlockEdits(requests, stores.chunks, stores.poi, options.generates());
        if (!options.readOnly) {
            try {
                stores.claim();
            } catch (IOException refused) {
                try (ownThreads;
                        stores) {
                    throw refused;
                }
            }
        }
    }

    /**
     * Opens the dimension whose {@code region}, {@code entities}, {@code poi} and {@code data} folders are, or will be,
     * in {@code folder}. Until it is closed, a level that writes is the dimension's one writer, and holds the lock of its world.
     *
     * @throws UncheckedIOException if the folder is the root of a world from 26.1 on, or with {@link
     *     chunklab.disk.InUseException} as its cause if the dimension has another writer
     */
    public static Level open(Path folder, LevelOptions options) {
        try {
            DimensionFolder dimension = new DimensionFolder(folder, options.storage.disk());
            dimension.checkIsOne();
            return new Level(dimension, options.fittedTo(dimension));
        } catch (IOException refused) {
            throw new UncheckedIOException(Disk.reason(refused), refused);
        }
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
        map.players.move(player, chunk, viewDistance);
    }

    public void removePlayer(String player) {
        check();
        map.players.remove(player);
    }

    /** The finished chunk, kept loaded until the next tick. Runs chunk work while it waits for it. */
    public ChunkView getChunk(ChunkPos chunk) throws IOException {
        return fullChunk(chunk);
    }

    /** Asks for a status without adding a ticket. The result is empty if the chunk's level does not allow it. */
    public CompletableFuture<Optional<ChunkView>> requestChunk(ChunkPos chunk, ChunkStatus status) {
        check();
        return requests.request(chunk, status);
    }

    public BlockState getBlock(int x, int y, int z) throws IOException {
        return fullChunk(ChunkPos.ofBlock(x, z)).block(x, y, z);
    }

    /**
     * Returns the block that was there. A block entity goes with its block. Light is not updated: each chunk that light
     * from here could reach is saved as not lit.
     */
    public BlockState setBlock(int x, int y, int z, BlockState state) throws IOException {
        check();
        return edits.set(x, y, z, state);
    }

    /** Entities are opaque tags, which must not be changed once the level has them. */
    public void addEntity(ChunkPos chunk, CompoundTag entity) throws IOException {
        requireNonNull(entity);
        stores.entities.edit(stores.chunks.editable(fullChunk(chunk)), column -> column.add(entity));
    }

    /** Removes one entity that equals this one, if there is any. */
    public void removeEntity(ChunkPos chunk, CompoundTag entity) throws IOException {
        stores.entities.edit(stores.chunks.editable(fullChunk(chunk)), column -> column.remove(entity));
    }

    public List<CompoundTag> getEntities(ChunkPos chunk) throws IOException {
        // A chunk that cannot be saved has kept any entities that it came with.
        List<CompoundTag> carried = fullChunk(chunk).entities();
        return Stream.concat(stores.entities.getOrLoad(chunk).stream(), carried.stream())
                .toList();
    }

    /** Does not load the chunk. Waits for the disk unless it is loaded. */
    public List<PointOfInterest> getPointsOfInterest(ChunkPos chunk) throws IOException {
        check();
        return stores.poi.pointsIn(chunk);
    }

    /** The ids of the structures known to begin in a chunk. Does not load it, and waits for the disk unless it has been. */
    public Set<String> getStructureStarts(ChunkPos chunk) throws IOException {
        check();
        ChunkHolder holder = map.holder(chunk);
        return stores.chunks.structureStarts(chunk, holder == null ? null : holder.chunk());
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
        server.runQueued();
        map.runUpdates();
        saves.tick(hasTime);
        events.rethrow();
    }

    /** Runs chunk work as it comes, for the time between two ticks. */
    public void idle(Duration time) {
        check();
        server.runUntil(events::hasKept, time.toNanos(), map::runUpdates);
        events.rethrow();
    }

    /** Runs chunk work until the future is done, and returns its value or throws its failure. */
    public <T extends @Nullable Object> T await(CompletableFuture<T> future) throws IOException {
        check();
        if (!future.isDone()) {
            requests.runUntilDone(future);
            events.rethrow();
        }
        return Futures.valueOf(future);
    }

    /** Counts the chunks that today's tickets have yet to make accessible. */
    public LoadCounter countLoads() {
        check();
        return requests.countLoads();
    }

    /** While set, ticks neither save nor unload chunks. Points of interest, {@link #save} and {@link #flush} go on. */
    public void setNoSave(boolean noSave) {
        check();
        saves.noSave = noSave;
    }

    /** How often the caller means to tick, 20 a second at first. It keeps autosaves five minutes apart. */
    public void setTickRate(double ticksPerSecond) {
        check();
        saves.timer.setRate(ticksPerSecond);
    }

    /** While the caller ticks as fast as it can, autosaves are spaced by the rate that it achieves. */
    public void setSprinting(boolean sprinting) {
        check();
        saves.timer.setSprinting(sprinting);
    }

    /** An autosave, now: starts writing every changed full chunk that is ready, and does not wait for the disk. */
    public void save() {
        check();
        saves.autosave();
        events.rethrow();
    }

    /**
     * Makes every full chunk, entity, point of interest and saved datum durable, and unloads what no ticket reaches.
     *
     * @throws IOException if something could not be written. It stays in memory, so a later flush can still save it.
     */
    public void flush() throws IOException {
        check();
        map.runUpdates();
        try (Closeable rethrow = this::tellListener) {
            saves.flush();
        }
    }

    /** Empty if the chunk has no holder. Levels are as of the last tick or wait. */
    public Optional<ChunkState> stateOf(ChunkPos chunk) {
        checkThread();
        return Optional.ofNullable(map.holder(chunk)).map(holder -> holder.state(stores.chunks.ledger));
    }

    public LevelStats stats() {
        checkThread();
        return new LevelStats(
                map.holders().size(),
                map.count(holder -> holder.claims() > 0),
                map.pipeline.liveTasks(),
                map.count(map::isDropped),
                stores.chunks.ledger.writesInFlight(),
                map.players.inFlight(),
                stores.entities.size() + stores.poi.size());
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
        try (Closeable rethrow = this::tellListener;
                ownThreads;
                stores;
                Closeable flush = saves::flush) {
            map.players.removeAll();
            map.tickets.removeAll();
            map.runUpdates();
            server.runWhileBusy(() -> map.pipeline.liveTasks() == 0, map::runUpdates);
        }
    }

    /** Reports of failure may still be in the inbox. */
    private void tellListener() {
        server.runQueued();
        events.rethrow();
    }

    private ChunkAccess fullChunk(ChunkPos chunk) throws IOException {
        check();
        return requests.fullChunk(chunk);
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
