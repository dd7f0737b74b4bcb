package chunklab.level;

import chunklab.check.Workload;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.region.WriteMode;
import java.util.List;

/**
 * What a {@link ModelRun} plays.
 *
 * @param forgetful whether a failed sync takes its writes out of the cache too
 */
record Script(
        Scheduler.Factory scheduler,
        WriteMode writes,
        SaveGuard guard,
        boolean forgetful,
        Workload timing,
        List<Action> actions) {
    enum Verb {
        MOVE,
        LEAVE,
        EDIT,
        SPAWN,
        PUT_DATA,
        TICK,
        HURRIED_TICK,
        WAIT,
        SAVE,
        FLUSH,
        RESTART,
        TOGGLE_NO_SAVE,
        FILL_DISK,
        BREAK_SYNCS,
        MEND_DISK,
        CUT_POWER,
        /** These three strike after {@code number} more calls that they could strike, whatever the level is doing. */
        FAIL_ONE_WRITE,
        FAIL_ONE_SYNC,
        CUT_POWER_LATER
    }

    record Action(Verb verb, ChunkPos chunk, int number) {}
}
