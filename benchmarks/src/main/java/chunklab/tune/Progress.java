package chunklab.tune;

/** Hears how far a long job has come. */
public interface Progress {
    /** {@code total} is 0 for a phase that cannot say. */
    void show(String phase, long done, long total);
}
