package chunklab.tune.logs;

import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Writes a made-up log, a second for each line. */
public final class Logs {
    private final StringBuilder text = new StringBuilder();
    private final String prefix;
    private int second = 23 * 3600 + 58 * 60;
    private double processed;
    private int centre = -64;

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
            bare(prefix.replace("%s", time()) + line);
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
            long tenths = Math.round(10 * rate.applyAsDouble(at));
            if (counted.applyAsDouble(at) == 0) {
                // Chunky only writes when a chunk is done.
                second++;
                continue;
            }
            // A region takes 1,024 chunks.
            long x = centre + (long) processed / 32;
            say("[Chunky] Task running for " + world + ". Processed: " + (long) processed
                    + " chunks (1,50%), ETA: 100:05:00, Rate: " + tenths / 10 + "," + tenths % 10 + " cps, Current: "
                    + x + ", -4");
        }
        return this;
    }

    /** As Chunky logs a task that gets through so many chunks in each second: its rate is the mean of the last 30. */
    public Logs chunky(IntToDoubleFunction eachSecond, int seconds) {
        return run("world", seconds, at -> meanUpTo(at, eachSecond), eachSecond);
    }

    public static double meanUpTo(int second, IntToDoubleFunction eachSecond) {
        return IntStream.rangeClosed(Math.max(0, second - 29), second)
                .mapToDouble(eachSecond)
                .average()
                .orElseThrow();
    }

    /** Later tasks work around this chunk. */
    public Logs centredOn(int chunkX) {
        centre = chunkX;
        return this;
    }

    /** Lines with no prefix, as a stack trace has. */
    public Logs bare(String... lines) {
        for (String line : lines) {
            text.append(line).append("\r\n");
        }
        return this;
    }

    /** In one second, from a thread at a level, such as {@code Server thread/WARN}. */
    public Logs from(String threadAndLevel, String... lines) {
        for (String line : lines) {
            bare("[" + time() + "] [" + threadAndLevel + "]: " + line);
        }
        return this;
    }

    private String time() {
        return LocalTime.MIDNIGHT.plusSeconds(second).format(DateTimeFormatter.ISO_LOCAL_TIME);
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
