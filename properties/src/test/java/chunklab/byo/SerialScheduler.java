package chunklab.byo;

import chunklab.exec.ChunkTaskDispatcher;
import chunklab.exec.ConsecutiveExecutor;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;

/** A correct scheduler from outside the library: everything on one lane, nearest first. */
public final class SerialScheduler implements Scheduler {
    public static final class Factory implements Scheduler.Factory {
        @Override
        public String id() {
            return "serial";
        }

        @Override
        public Scheduler create(Threads threads, ChunkLevel levels) {
            return new SerialScheduler(threads, levels);
        }
    }

    private final ChunkTaskDispatcher lane;

    SerialScheduler(Threads threads, ChunkLevel levels) {
        this.lane = new ChunkTaskDispatcher(
                new ConsecutiveExecutor(threads.workers()), threads.workers(), levels.bucketCount());
    }

    @Override
    public void runWalk(Place chunk, Runnable walk) {
        lane.submit(chunk.pos(), chunk.level(), walk);
    }

    @Override
    public void runStep(Step step) {
        step.body().accept(Integer.MAX_VALUE);
    }

    @Override
    public void onLevelChange(ChunkPos chunk, int level) {
        lane.onLevelChange(chunk, level);
    }
}
