package chunklab.idle;

import chunklab.exec.ConsecutiveExecutor;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Schedulers with one bottleneck each, planted. Only their speed matters: not all are safe. */
enum Bottlenecked implements Scheduler.Factory {
    /** Features take turns, and each says that it has reserved its own 3 by 3, as an area scheduler would. */
    FEATURES_ON_A_LANE,
    FEATURES_ON_TWO_LANES,
    /** Walks take turns, and run their steps themselves. */
    ALL_ON_ONE_LANE,
    /** Even walks run on the thread that hands them over, which is the server thread. */
    NO_POOL;

    @Override
    public String id() {
        return name();
    }

    @Override
    public Scheduler create(Threads threads, ChunkLevel levels) {
        Executor pool = threads.workers();
        List<ConsecutiveExecutor> lanes = Stream.generate(() -> new ConsecutiveExecutor(pool))
                .limit(this == FEATURES_ON_TWO_LANES ? 2 : 1)
                .toList();
        Consumer<Scheduler.Step> inPlace = step -> step.body().accept(Integer.MAX_VALUE);
        return switch (this) {
            case ALL_ON_ONE_LANE -> new Routed(lanes.get(0), inPlace);
            case NO_POOL -> new Routed(Runnable::run, inPlace);
            case FEATURES_ON_A_LANE, FEATURES_ON_TWO_LANES ->
                new Routed(pool, step -> {
                    Executor lane = lanes.get(Math.floorMod(step.chunk().pos().x(), lanes.size()));
                    (step.step().status() == ChunkStatus.FEATURES ? lane : pool)
                            .execute(() -> step.body().accept(1));
                });
        };
    }

    private record Routed(Executor walks, Consumer<Step> steps) implements Scheduler {
        @Override
        public void runWalk(Place chunk, Runnable walk) {
            walks.execute(walk);
        }

        @Override
        public void runStep(Step step) {
            steps.accept(step);
        }

        @Override
        public void onLevelChange(ChunkPos chunk, int level) {}
    }
}
