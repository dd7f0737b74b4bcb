package chunklab.level;

import chunklab.generation.ChunkGenerator;
import chunklab.generation.ChunkPipeline;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.ticket.Tickets;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The holders of a level, and what a change of ticket levels does to them. */
final class ChunkMap {
    final Tickets tickets;
    final ChunkPipeline pipeline;
    final ChunkUnloader unloader;

    private final ChunkLevel levels;
    private final Long2ObjectMap<ChunkHolder> holders = new Long2ObjectLinkedOpenHashMap<>();
    private final Promotions promotions;

    ChunkMap(Context context, Stores stores) {
        LevelOptions options = context.options;
        this.levels = options.pyramids.levels();
        this.tickets = new Tickets(levels);
        ChunkGenerator generator = region -> {
            if (options.structures || region.step().status() != ChunkStatus.STRUCTURE_STARTS) {
                options.generator.run(region);
            }
        };
        this.pipeline = new ChunkPipeline(
                options.pyramids,
                generator,
                options.scheduler.create(context.threads, levels),
                context.server,
                new ChunkLoader(context, stores, holders::get));
        this.unloader = new ChunkUnloader(context, stores, holders);
        this.promotions = new Promotions(context, pipeline, holders::get, stores.entities);
    }

    /** Null if no ticket reaches the chunk and it is unloaded. */
    @Nullable
    ChunkHolder holder(ChunkPos chunk) {
        return holders.get(chunk.key());
    }

    /** Those that wait to be unloaded included. */
    Collection<ChunkHolder> holders() {
        return holders.values();
    }

    /** Spreads changed tickets and starts the tasks that follow. Says whether there was anything to do. */
    boolean runUpdates() {
        boolean changed = updateLevels();
        return pipeline.runGenerationTasks() || changed;
    }

    boolean updateLevels() {
        return tickets.update(this::onLevelChanges);
    }

    /** Every ceiling is set before any future is armed, so a task never meets a neighbour that has not heard yet. */
    private void onLevelChanges(List<Tickets.LevelChange> changes) {
        List<ChunkHolder> changed = new ArrayList<>(changes.size());
        for (Tickets.LevelChange change : changes) {
            ChunkHolder holder = holder(change.chunk());
            if (holder == null) {
                holder = new ChunkHolder(change.chunk(), levels);
                holders.put(change.chunk().key(), holder);
            }
            holder.setLevel(change.level());
            if (change.level() > levels.maxLevel()) {
                unloader.drop(holder);
            } else {
                unloader.readopt(holder);
            }
            changed.add(holder);
        }
        changed.forEach(promotions::demote);
        changed.forEach(pipeline::onLevelChange);
        changed.forEach(promotions::promote);
    }
}
