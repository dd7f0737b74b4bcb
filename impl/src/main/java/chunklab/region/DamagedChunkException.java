package chunklab.region;

import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;

/** The disk answered, but what it holds for this chunk cannot be used. Other chunks of the file are not affected. */
public final class DamagedChunkException extends IOException {
    private static final long serialVersionUID = 1L;

    private final String problem;

    public DamagedChunkException(Path file, ChunkPos chunk, String problem) {
        super(file + ": chunk " + chunk + ": " + problem);
        this.problem = problem;
    }

    /** The cause alone, without the file and the chunk. */
    public String problem() {
        return problem;
    }
}
