package chunklab.generation;

import chunklab.exec.ChunkTaskDispatcher;
import chunklab.exec.ConsecutiveExecutor;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import java.util.concurrent.Executor;

/**
 * The game's scheduler. Walks go down the worldgen lane one at a time, and run most steps themselves, on that lane.
 * Nothing else keeps two chunks' features from writing to the same neighbour at once.
 */
final class LaneScheduler implements Scheduler {
    private final Executor pool;
    private final ChunkTaskDispatcher worldgen;
    private final ChunkTaskDispatcher light;

    LaneScheduler(Threads threads, ChunkLevel levels) {
        this.pool = threads.workers();
        this.worldgen = new ChunkTaskDispatcher(new ConsecutiveExecutor(pool), pool, levels.bucketCount());
        this.light = new ChunkTaskDispatcher(new ConsecutiveExecutor(pool), pool, levels.bucketCount());
    }

    @Override
    public void runWalk(Place chunk, Runnable walk) {
        worldgen.submit(chunk.pos(), chunk.level(), walk);
    }

    @Override
    public void runStep(Step step) {
        Runnable body = () -> step.body().accept(Integer.MAX_VALUE);
        switch (step.step().venue()) {
            case POOL -> pool.execute(body);
            case LIGHT_LANE -> light.submit(step.chunk().pos(), step.chunk().level(), body);
            default -> body.run();
        }
    }

    @Override
    public void onLevelChange(ChunkPos chunk, int level) {
        worldgen.onLevelChange(chunk, level);
        light.onLevelChange(chunk, level);
    }
}
