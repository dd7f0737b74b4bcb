package chunklab.tune.model;

/** What holds generation back. */
public enum Limit {
    WORKERS("worker pool"),
    SERVER_THREAD("server thread"),
    WORLDGEN_LANE("worldgen lane"),
    LIGHT_LANE("light lane"),
    /** A lane borrows its thread from the pool, so the two can hold each other up with neither of them full. */
    WORKERS_AND_LANE("worker pool and worldgen lane"),
    /** Nothing is busy: steps wait for their neighbours' steps. */
    ORDER("order of steps among the requests in flight"),
    // The simulation has neither of these. A forecast adds them.
    CORES("number of cores"),
    SAVING("IO lane");

    public final String words;

    Limit(String words) {
        this.words = words;
    }
}
