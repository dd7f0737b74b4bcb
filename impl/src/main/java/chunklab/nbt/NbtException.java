package chunklab.nbt;

import java.io.IOException;

/** Bytes that are not NBT, or NBT that is not what its place calls for. */
public final class NbtException extends IOException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        MALFORMED,
        /** A string is not modified UTF-8. */
        BAD_STRING,
        /** Past {@link Nbt#MAX_TREE_BYTES}, which is this library's limit and not the format's. */
        TOO_LARGE
    }

    private final Kind kind;

    public NbtException(String problem) {
        this(Kind.MALFORMED, problem);
    }

    NbtException(Kind kind, String problem) {
        super(problem);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
