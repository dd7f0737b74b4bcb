package chunklab.conform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a process's two outputs as they come, in bounded memory however much it prints. */
final class DriverOutput implements AutoCloseable {
    /** Half as much again as the largest chunk of the kit takes in Base64. */
    static final int LONGEST_LINE = 48 << 20;

    private static final int ERRORS_KEPT = 16 << 10;

    private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(1);
    private final StringBuilder errors = new StringBuilder();
    private final Thread lineReader;
    private final Thread errorReader;

    DriverOutput(Process process) {
        this.lineReader = new Thread(() -> readLines(process.getInputStream()), "driver's output");
        this.errorReader = new Thread(() -> readErrors(process.getErrorStream()), "driver's errors");
        for (Thread reader : new Thread[] {lineReader, errorReader}) {
            reader.setDaemon(true);
            reader.start();
        }
    }

    /** A line that never ends is given once it is past {@link #LONGEST_LINE}. */
    @Nullable
    String nextLine(long millis) throws InterruptedException {
        return lines.poll(millis, TimeUnit.MILLISECONDS);
    }

    boolean hasEnded() {
        return !lineReader.isAlive() && lines.isEmpty();
    }

    void awaitLastErrors(long millis) throws InterruptedException {
        errorReader.join(millis);
    }

    String errors() {
        synchronized (errors) {
            return errors.toString();
        }
    }

    private void readLines(InputStream output) {
        byte[] buffer = new byte[1 << 16];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (output) {
            for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
                int start = 0;
                for (int at = 0; at < count; at++) {
                    if (buffer[at] == '\n') {
                        line.write(buffer, start, at - start);
                        lines.put(line.toString(UTF_8));
                        line.reset();
                        start = at + 1;
                    }
                }
                line.write(buffer, start, count - start);
                if (line.size() > LONGEST_LINE) {
                    lines.put(line.toString(UTF_8));
                    return;
                }
            }
        } catch (IOException | InterruptedException closed) {
            // The process has been ended.
        }
    }

    private void readErrors(InputStream output) {
        byte[] buffer = new byte[1 << 16];
        try (output) {
            for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
                synchronized (errors) {
                    errors.append(new String(buffer, 0, count, UTF_8));
                    errors.delete(0, Math.max(0, errors.length() - ERRORS_KEPT));
                }
            }
        } catch (IOException closed) {
            // The process has been ended.
        }
    }

    @Override
    public void close() {
        lineReader.interrupt();
    }
}
