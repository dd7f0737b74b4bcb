package chunklab.level;

import chunklab.check.Workload;
import chunklab.generators.Site;
import chunklab.grid.ChunkPos;
import chunklab.region.WriteMode;
import java.util.List;

/**
 * What a {@link ModelRun} plays.
 *
 * @param site the chunks of the actions are offsets from its centre
 * @param forgetful whether a failed sync takes its writes out of the cache too
 */
record Script(Site site, WriteMode writes, SaveGuard guard, boolean forgetful, Workload timing, List<Action> actions) {
    /** The farthest that an action's chunk is from the centre, with the widest view around it. */
    static final int SPREAD = 103;

    /** What the scripts of one property must reach between them. */
    enum Situation {
        A_FLUSH_THAT_FAILS,
        A_POWER_CUT_WITH_EDITS_UNFLUSHED,
        A_RESTART,
        AN_EDITED_CHUNK_THAT_IS_UNLOADED,
        AN_EAGER_SAVE
    }

    enum Verb {
        MOVE,
        LEAVE,
        EDIT,
        /** Also keeps the chunk loaded, so that the edit goes out by an eager save and not by an unload. */
        EDIT_AND_KEEP,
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
