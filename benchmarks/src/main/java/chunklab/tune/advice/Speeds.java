package chunklab.tune.advice;

import chunklab.generation.Scheduler;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Growth;

/** Steady rates in Chunky's order, on cores that are all alike, with saving that costs nothing. */
public interface Speeds {
    Experiment.Outcome at(Scheduler.Factory scheduler, int inFlight, int workers);

    /** Over one worker, with its range. It takes further simulations. */
    Growth growth(Scheduler.Factory scheduler, int inFlight, int workers);

    /** Whether the steps' costs are the server's own. */
    default boolean calibrated() {
        return false;
    }
}
