package chunklab.region;

import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;

/** The disk answered, but what it holds for this chunk cannot be used. Other chunks of the file are not affected. */
public final class DamagedChunkException extends IOException {
    private static final long serialVersionUID = 1L;

    private final Fault fault;
    private final String problem;

    /** From what decompressing or parsing the chunk has thrown. */
    public DamagedChunkException(Path file, ChunkPos chunk, IOException thrown) {
        this(file, chunk, Fault.of(thrown), String.valueOf(thrown.getMessage()));
    }

    DamagedChunkException(Path file, ChunkPos chunk, Fault fault, String problem) {
        super(file + ": chunk " + chunk + ": " + problem);
        this.fault = fault;
        this.problem = problem;
    }

    public Fault fault() {
        return fault;
    }

    /** The cause alone, without the file and the chunk. */
    public String problem() {
        return problem;
    }
}
