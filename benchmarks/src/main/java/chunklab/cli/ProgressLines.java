package chunklab.cli;

import chunklab.tune.Progress;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;

/** A bar on a terminal. Elsewhere a plain line for each phase, and one more every few seconds. */
final class ProgressLines implements Progress, AutoCloseable {
    private static final int BAR = 30;

    private final PrintWriter err;
    private final boolean terminal;
    private String phase = "";
    private long shownAtNanos;
    private int drawn;

    ProgressLines(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    @Override
    public synchronized void show(String now, long done, long total) {
        if (now.equals(phase)
                && System.nanoTime() - shownAtNanos < TimeUnit.MILLISECONDS.toNanos(terminal ? 100 : 10_000)) {
            return;
        }
        phase = now;
        shownAtNanos = System.nanoTime();
        String percent = total == 0 || done == 0 ? "" : " " + 100 * done / total + "%";
        if (!terminal) {
            err.println(phase + "..." + percent);
            return;
        }
        int filled = total == 0 ? 0 : (int) Math.min(BAR, BAR * done / total);
        String line =
                phase + (total == 0 ? "..." : " [" + "#".repeat(filled) + "-".repeat(BAR - filled) + "]" + percent);
        close();
        err.print(line);
        err.flush();
        drawn = line.length();
    }

    /** Prints a line of its own, from any thread. */
    synchronized void interrupt(String line) {
        close();
        err.println(line);
    }

    /** Takes the bar away, so that something else can be printed. */
    @Override
    public synchronized void close() {
        if (drawn > 0) {
            err.print("\r" + " ".repeat(drawn) + "\r");
            err.flush();
            drawn = 0;
        }
    }
}
