package chunklab.crash.recording;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;

/** Carries the trace. That is four times the size of what the command writes, so it is read as it comes and never stored. */
final class TracePipe implements Closeable {
    final Path path;

    /** It lets the reading end open at once, and holds off its end until strace has ended. */
    final RandomAccessFile writingEnd;

    private final InputStream trace;

    TracePipe(Path scratch) throws IOException {
        this.path = scratch.resolve("trace");
        Process mkfifo = Strace.shell("command -p mkfifo \"$1\"", List.of(path.toString()));
        if (mkfifo.onExit().join().exitValue() != 0) {
            throw new NoVerdict("cannot make a pipe in " + scratch);
        }
        this.writingEnd = new RandomAccessFile(path.toFile(), "rw");
        this.trace = new FileInputStream(path.toFile());
    }

    /** Reads to the end even after a failure, so that the command is never stopped in the middle of its writes. */
    void readInto(Interpreter interpreter, Runnable onFailure) throws IOException {
        try {
            TraceReader.read(trace, interpreter);
        } catch (IOException hopeless) {
            onFailure.run();
            throw hopeless;
        } finally {
            trace.transferTo(OutputStream.nullOutputStream());
        }
    }

    @Override
    public void close() throws IOException {
        try (trace) {
            writingEnd.close();
        }
    }
}
