package chunklab.byo;

import chunklab.exec.ConsecutiveExecutor;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import java.util.concurrent.Executor;

/** {@link SerialScheduler}, with one mistake each. */
enum Flawed implements Scheduler.Factory {
    IGNORES_LEVELS,
    /** These two send such steps straight to the pool, telling them that they have the chunks around to themselves. */
    UNGUARDED_FEATURES,
    UNGUARDED_LIGHT,
    UNGUARDED_WEST_OF_THE_ORIGIN,
    RUNS_BIOMES_TWICE,
    DROPS_LIGHT,
    THROWS_AT_LIGHT,
    RESERVES_TOO_LITTLE,
    RESERVES_TOO_LITTLE_FOR_LIGHT,
    HOLDS_A_LOCK,
    SPINS;

    @Override
    public String id() {
        return name();
    }

    @Override
    public Scheduler create(Threads threads, ChunkLevel levels) {
        return new Instance(
                this,
                threads.workers(),
                new ConsecutiveExecutor(threads.workers()),
                new SerialScheduler(threads, levels));
    }

    private record Instance(Flawed flaw, Executor pool, Executor inOrderOfArrival, Scheduler serial)
            implements Scheduler {
        @Override
        public void runWalk(Place chunk, Runnable walk) {
            if (flaw == IGNORES_LEVELS) {
                inOrderOfArrival.execute(walk);
            } else {
                serial.runWalk(chunk, walk);
            }
        }

        @Override
        public void runStep(Step step) {
            if (!isAffected(step.step().status(), step.chunk().pos())) {
                serial.runStep(step);
                return;
            }
            switch (flaw) {
                case RUNS_BIOMES_TWICE -> {
                    serial.runStep(step);
                    serial.runStep(step);
                }
                case DROPS_LIGHT -> {}
                case THROWS_AT_LIGHT -> throw new UnsupportedOperationException("light");
                case RESERVES_TOO_LITTLE, RESERVES_TOO_LITTLE_FOR_LIGHT ->
                    step.body().accept(0);
                case HOLDS_A_LOCK -> pool.execute(() -> runLocked(step));
                case SPINS -> spin();
                default -> pool.execute(() -> step.body().accept(1));
            }
        }

        private boolean isAffected(ChunkStatus status, ChunkPos chunk) {
            return switch (flaw) {
                case IGNORES_LEVELS -> false;
                case UNGUARDED_FEATURES, RESERVES_TOO_LITTLE, HOLDS_A_LOCK -> status == ChunkStatus.FEATURES;
                case UNGUARDED_WEST_OF_THE_ORIGIN -> status == ChunkStatus.FEATURES && chunk.x() < -1;
                case UNGUARDED_LIGHT, DROPS_LIGHT, THROWS_AT_LIGHT, RESERVES_TOO_LITTLE_FOR_LIGHT, SPINS ->
                    status == ChunkStatus.LIGHT;
                case RUNS_BIOMES_TWICE -> status == ChunkStatus.BIOMES;
            };
        }

        private synchronized void runLocked(Step step) {
            serial.runStep(step);
        }

        private void spin() {
            pool.execute(this::spin);
        }

        @Override
        public void onLevelChange(ChunkPos chunk, int level) {
            serial.onLevelChange(chunk, level);
        }
    }
}
