package chunklab.nbt;

import java.io.IOException;

/** Bytes that are not NBT, or NBT that is not what its place calls for. */
public final class NbtException extends IOException {
    private static final long serialVersionUID = 1L;

    public NbtException(String problem) {
        super(problem);
    }
}
