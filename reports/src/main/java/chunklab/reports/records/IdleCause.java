package chunklab.reports.records;

/** Why a worker has nothing to run. */
public enum IdleCause {
    LANE(
            "a lane",
            "Work is ready, but the scheduler keeps it in line behind other work, wherever in the world that is."),
    RESERVED_AREA(
            "a reserved area",
            "A step is ready, but needs a chunk that a running step has, or that an earlier step is waiting for."),
    NEIGHBOURS_STEP(
            "a neighbour's step", "A request cannot go on until a step that another request started has ended."),
    SERVER_THREAD("the server thread", "Requests wait for the one thread that loads and finishes every chunk."),
    TOO_FEW_REQUESTS("too few requests", "Nothing is waiting: there is no more work in flight to give to a worker.");

    public final String words;
    public final String meaning;

    IdleCause(String words, String meaning) {
        this.words = words;
        this.meaning = meaning;
    }
}
