package chunklab.crash.recording;

import java.io.IOException;

/** There is no recording, or it does not show all that the program did. */
public final class NoVerdict extends IOException {
    private static final long serialVersionUID = 1L;

    public NoVerdict(String cause) {
        super("no verdict: " + cause);
    }

    /** The same, with another sentence after it. */
    public NoVerdict(NoVerdict first, String more) {
        super(first.getMessage() + ". " + more, first);
    }
}
