package chunklab.cli;

import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** While it is open, takes what the library logs, which the JDK would print on two lines with a date and a class. */
final class LibraryWarnings extends Handler implements AutoCloseable {
    /** What stands behind {@code System.getLogger("chunklab")}. */
    private final Logger logger = Logger.getLogger("chunklab");

    private final Consumer<String> lines;

    LibraryWarnings(Consumer<String> lines) {
        this.lines = lines;
        logger.setUseParentHandlers(false);
        logger.addHandler(this);
    }

    @Override
    public void publish(LogRecord record) {
        Throwable cause = record.getThrown();
        lines.accept("Warning: " + new SimpleFormatter().formatMessage(record)
                + (cause == null ? "" : ": " + Main.describe(cause)));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
        logger.setUseParentHandlers(true);
    }
}
