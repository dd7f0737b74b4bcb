package chunklab.exec;

import java.util.concurrent.Executor;

/** A lane: runs its tasks in order and one at a time, and gives its thread back to the pool after each. */
public final class ConsecutiveExecutor implements Executor {
    private final Executor lane;

    public ConsecutiveExecutor(Executor pool) {
        this.lane = new PriorityConsecutiveExecutor(pool, 1, 1).at(0);
    }

    @Override
    public void execute(Runnable task) {
        lane.execute(task);
    }
}
