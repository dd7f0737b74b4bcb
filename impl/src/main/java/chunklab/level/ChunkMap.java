package chunklab.level;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Futures;
import chunklab.exec.ServerLoop;
import chunklab.exec.Threads;
import chunklab.generation.ChunkGenerator;
import chunklab.generation.ChunkPipeline;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.FullChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.ticket.PlayerViews;
import chunklab.ticket.Tickets;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The holders of a level, and what a change of ticket levels does to them.
 *
 * <p>A holder that no ticket reaches is dropped. It then waits for its save dependencies, for its turn to be saved, and
 * for that write. Until the end, a ticket can take the very same holder back.
 */
final class ChunkMap {
    /** Unloads beyond this many run whatever the tick's budget says. */
    private static final int MAX_UNLOAD_BACKLOG = 2000;

    final Tickets tickets;
    final ChunkPipeline pipeline;
    final PlayerViews players;

    private final ChunkLevel levels;
    private final Long2ObjectMap<ChunkHolder> holders = new Long2ObjectLinkedOpenHashMap<>();
    private final Promotions promotions;
    private final Set<ChunkHolder> droppedToSave = new LinkedHashSet<>();
    private final Set<ChunkHolder> droppedAndSaved = new LinkedHashSet<>();

    ChunkMap(LevelOptions options, Threads threads, ServerLoop server, Stores stores, Events events) {
        Pyramids pyramids = options.generates() ? options.pyramids : options.pyramids.withoutWork();
        this.levels = pyramids.levels();
        this.tickets = new Tickets(levels);
        ChunkGenerator generator = region -> {
            if (options.structures || region.step().status() != ChunkStatus.STRUCTURE_STARTS) {
                options.generator.run(region);
            }
        };
        this.pipeline = new ChunkPipeline(
                pyramids,
                generator,
                options.scheduler.create(threads, levels),
                server,
                new ChunkLoader(holders::get, stores, server, events));
        this.promotions = new Promotions(levels, pipeline, this::holderAt, stores.entities, server, events);
        this.players = new PlayerViews(tickets, levels, server, chunk -> {
            runUpdates();
            return requireNonNull(holderAt(chunk).promotions.get(FullChunkStatus.ENTITY_TICKING));
        });
    }

    /** Null if no ticket reaches the chunk and it is unloaded. */
    @Nullable
    ChunkHolder holder(ChunkPos chunk) {
        return holders.get(chunk.key());
    }

    ChunkHolder holderAt(ChunkPos chunk) {
        return requireNonNull(holder(chunk));
    }

    /** Those that wait to be unloaded included. */
    Collection<ChunkHolder> holders() {
        return holders.values();
    }

    boolean isDropped(ChunkHolder holder) {
        return holder.level() > levels.maxLevel();
    }

    int count(Predicate<ChunkHolder> wanted) {
        return (int) holders().stream().filter(wanted).count();
    }

    void saveDropped(BooleanSupplier hasTime, Consumer<ChunkHolder> save) {
        while (droppedToSave.size() > MAX_UNLOAD_BACKLOG || (!droppedToSave.isEmpty() && hasTime.getAsBoolean())) {
            ChunkHolder holder = droppedToSave.iterator().next();
            save.accept(holder);
            droppedToSave.remove(holder);
            droppedAndSaved.add(holder);
        }
    }

    void unload(Predicate<ChunkPos> written, Consumer<ChunkPos> onUnload) {
        for (ChunkHolder holder :
                droppedAndSaved.stream().filter(it -> written.test(it.pos())).toList()) {
            onUnload.accept(holder.pos());
            droppedAndSaved.remove(holder);
            holders.remove(holder.pos().key());
        }
    }

    /** Spreads changed tickets and starts the tasks that follow. Says whether there was anything to do. */
    boolean runUpdates() {
        boolean changed = updateLevels();
        return pipeline.runGenerationTasks() || changed;
    }

    /** Every holder gets its new ceiling before any request is made, so no task meets a neighbour with an old one. */
    boolean updateLevels() {
        List<Tickets.LevelChange> changes = tickets.update();
        if (changes.isEmpty()) {
            return false;
        }
        List<ChunkHolder> changed = new ArrayList<>(changes.size());
        for (Tickets.LevelChange change : changes) {
            ChunkHolder holder =
                    holders.computeIfAbsent(change.chunk().key(), absent -> new ChunkHolder(change.chunk(), levels));
            holder.setLevel(change.level());
            droppedToSave.remove(holder);
            droppedAndSaved.remove(holder);
            changed.add(holder);
        }
        changed.forEach(promotions::demote);
        changed.forEach(pipeline::onLevelChange);
        changed.forEach(promotions::promote);
        changed.stream().filter(this::isDropped).forEach(this::drop);
        return true;
    }

    private void drop(ChunkHolder holder) {
        Futures.whenDone(holder.saveSync(), failure -> {
            // It may have been taken back meanwhile, and even dropped again with new dependencies.
            if (isDropped(holder) && holder.isReadyForSaving()) {
                droppedToSave.add(holder);
            }
        });
    }
}
