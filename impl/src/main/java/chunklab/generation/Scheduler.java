package chunklab.generation;

import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStep;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;

/**
 * Decides when and on which thread the work of one dimension runs. It must run everything that it is given exactly
 * once, never block a worker, and never let two steps write to the same chunk at once. Called from any thread.
 */
public interface Scheduler {
    /** Makes one scheduler for each dimension. List yours under {@code META-INF/services} for the harness to find. */
    interface Factory {
        /** The name that the command line and the benchmarks know it by. */
        String id();

        Scheduler create(Threads threads, ChunkLevel levels);
    }

    /** The game's: one worldgen lane and one light lane, with only biomes and terrain forked to the pool. */
    Factory LANE = BuiltInScheduler.LANE;

    /** Runs any steps side by side whose areas do not overlap. */
    Factory AREA = BuiltInScheduler.AREA;

    /** A chunk with its ticket level, which may change at any time. Lower levels should go first. */
    record Place(ChunkPos pos, IntSupplier level) {}

    /**
     * A step whose dependencies are met.
     *
     * @param requester the chunk whose task started it
     * @param body takes the radius within which the scheduler has reserved blocks, heightmaps and light for it, and warns of a read beyond; never throws
     */
    record Step(ChunkStep step, Place chunk, Place requester, IntConsumer body) {}

    /** Runs a walk: a task's work up to its next wait. It calls {@link #runStep} for each step that it starts. */
    void runWalk(Place chunk, Runnable walk);

    /** Only ever called from inside a walk. */
    void runStep(Step step);

    /** A chunk that may have queued work has a new level. */
    void onLevelChange(ChunkPos chunk, int level);
}
