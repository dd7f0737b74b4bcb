package chunklab.conform;

import java.io.IOException;
import java.time.Duration;

/** One running instance of the code under test, which answers a line with a line. */
interface Driver extends AutoCloseable {
    interface Starter {
        Driver start() throws IOException;
    }

    String ask(String request, Duration patience) throws DriverLost;

    /** The end of what it has said on standard error. */
    default String errors() {
        return "";
    }

    /** Ends it, and all that it started. */
    @Override
    void close();
}
