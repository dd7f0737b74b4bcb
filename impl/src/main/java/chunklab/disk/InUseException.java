package chunklab.disk;

import chunklab.Internal;
import java.io.IOException;
import java.nio.file.Path;

/** A write was refused because the file, or its world, has another writer. */
public final class InUseException extends IOException {
    private static final long serialVersionUID = 1L;

    @Internal
    public InUseException(Path path, String cause) {
        super(path + " is in use: " + cause);
    }
}
