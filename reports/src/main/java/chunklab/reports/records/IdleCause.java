package chunklab.reports.records;

/** Why a worker has nothing to run. */
public enum IdleCause {
    LANE("a lane", "work is ready, but the scheduler keeps it in line behind other work, however far away that is"),
    RESERVED_AREA(
            "a reserved area",
            "a step is ready, but needs a chunk that a running step has, or that an earlier step is waiting for"),
    NEIGHBOURS_STEP(
            "a neighbour's step", "a request cannot go on until a step that was started for another chunk has ended"),
    SERVER_THREAD("the server thread", "requests wait for the one thread that loads and finishes every chunk"),
    TOO_FEW_REQUESTS("too few requests", "nothing is waiting, so there is no more work in flight to give to a worker");

    public final String words;
    private final String meaning;

    IdleCause(String words, String meaning) {
        this.words = words;
        this.meaning = meaning;
    }

    public String definition() {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1) + ": " + meaning + ".";
    }
}
