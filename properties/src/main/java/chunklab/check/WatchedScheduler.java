package chunklab.check;

import chunklab.Internal;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Another scheduler, whose walks and steps each pass through a function on their way to it. */
@Internal
public record WatchedScheduler(
        Scheduler.Factory watched,
        BiFunction<Scheduler.Place, Runnable, Runnable> walks,
        UnaryOperator<Scheduler.Step> steps)
        implements Scheduler.Factory {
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
                scheduler.runWalk(chunk, walks.apply(chunk, walk));
            }

            @Override
            public void runStep(Step step) {
                scheduler.runStep(steps.apply(step));
            }

            @Override
            public void onLevelChange(ChunkPos chunk, int level) {
                scheduler.onLevelChange(chunk, level);
            }
        };
    }
}
