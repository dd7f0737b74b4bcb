package chunklab.pyramid;

/** Where the game runs a step. */
public enum Venue {
    /** Read on the IO lane, parsed on the pool, installed on the server thread. Only EMPTY. */
    LOAD_PATH,
    WORLDGEN_LANE,
    POOL,
    LIGHT_LANE,
    SERVER_THREAD,
    /** The step has no body, and passes straight through. */
    NOWHERE
}
