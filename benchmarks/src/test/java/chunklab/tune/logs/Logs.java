package chunklab.tune.logs;

import java.util.Locale;
import java.util.function.IntToDoubleFunction;

/** Writes a made-up log, a second for each line. */
public final class Logs {
    private final StringBuilder text = new StringBuilder();
    private final String prefix;
    private int second = 23 * 3600 + 58 * 60;
    private double processed;

    /** {@code prefix} has a {@code %s} for the time. */
    public Logs(String prefix) {
        this.prefix = prefix;
    }

    public static Logs of(String... lines) {
        return new Logs("[%s] [Server thread/INFO]: ").say(lines);
    }

    public static Logs paper(int workers) {
        return of(
                "Starting minecraft server version 1.21.10",
                "This server is running Paper version 1.21.10-100-main@636ae0c (Implementing API version 1.21.10)",
                "[MoonriseCommon] Paper is using " + workers + " worker threads, 1 I/O threads");
    }

    public Logs say(String... lines) {
        for (String line : lines) {
            String time =
                    String.format(Locale.ROOT, "%02d:%02d:%02d", second / 3600 % 24, second / 60 % 60, second % 60);
            text.append(prefix.formatted(time)).append(line).append("\r\n");
            second++;
        }
        return this;
    }

    public Logs after(int seconds) {
        second += seconds;
        return this;
    }

    public Logs run(int seconds, double rate) {
        return run("world", seconds, at -> rate, at -> rate);
    }

    /** By the second: what Chunky gives as its rate, and what it adds to its count. */
    public Logs run(String world, int seconds, IntToDoubleFunction rate, IntToDoubleFunction counted) {
        for (int at = 0; at < seconds; at++) {
            processed += counted.applyAsDouble(at);
            say(String.format(
                    Locale.GERMANY,
                    "[Chunky] Task running for %s. Processed: %d chunks (1,50%%), ETA: 100:05:00, Rate: %.1f cps, Current: -3, 4",
                    world,
                    (long) processed,
                    rate.applyAsDouble(at)));
        }
        return this;
    }

    public Logs finish() {
        say("[Chunky] Task finished for world. Processed: " + (long) processed
                + " chunks (100,00%), Total time: 0:05:00");
        processed = 0;
        return this;
    }

    /** What has been written since the last call, as when a new file begins. */
    public String file() {
        String written = text.toString();
        text.setLength(0);
        return written;
    }
}
