package chunklab.worlds.repair;

import java.io.IOException;
import java.nio.file.Path;

/** The backup could not prove that it is of this world and dimension. Nothing has been written. */
public final class BackupRefusedException extends IOException {
    private static final long serialVersionUID = 1L;

    private final Refusal refusal;

    BackupRefusedException(Path backup, Refusal refusal) {
        super(backup + ": " + refusal);
        this.refusal = refusal;
    }

    public Refusal refusal() {
        return refusal;
    }
}
