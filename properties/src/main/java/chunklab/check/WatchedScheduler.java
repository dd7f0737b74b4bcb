package chunklab.check;

import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import java.util.function.UnaryOperator;

/** Another scheduler, whose steps pass through {@code watch} on their way to it. */
record WatchedScheduler(Scheduler.Factory watched, UnaryOperator<Scheduler.Step> watch) implements Scheduler.Factory {
    @Override
    public String id() {
        return watched.id();
    }

    @Override
    public Scheduler create(Threads threads, ChunkLevel levels) {
        Scheduler scheduler = watched.create(threads, levels);
        return new Scheduler() {
            @Override
            public void runWalk(Place chunk, Runnable walk) {
                scheduler.runWalk(chunk, walk);
            }

            @Override
            public void runStep(Step step) {
                scheduler.runStep(watch.apply(step));
            }

            @Override
            public void onLevelChange(ChunkPos chunk, int level) {
                scheduler.onLevelChange(chunk, level);
            }
        };
    }
}
