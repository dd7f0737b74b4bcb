package chunklab.crash.recording;

import chunklab.Internal;
import chunklab.exec.Futures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Records a command that the caller starts and talks to.
 *
 * <p>The caller can mark a moment by putting a byte of its own into the trace. strace prints a call's result before it
 * lets the program go on, so a mark that is made on hearing an answer follows every call that the answer waited for.
 */
@Internal
public final class LiveTrace implements Closeable {
    private final Interpreter interpreter;
    private final TracePipe pipe;
    private final CompletableFuture<List<Integer>> marks;

    LiveTrace(Path scratch, Interpreter interpreter) throws IOException {
        this.interpreter = interpreter;
        this.pipe = new TracePipe(scratch);
        this.marks = CompletableFuture.completedFuture(pipe)
                .thenApplyAsync(Futures.io(this::readAll), reading -> new Thread(reading, "trace").start());
    }

    private List<Integer> readAll(TracePipe trace) throws IOException {
        trace.readInto(interpreter, () -> {});
        return interpreter.marks;
    }

    /** What to start in place of the command. */
    public List<String> around(List<String> command) {
        return Strace.arguments(pipe.path, command);
    }

    public void mark() throws IOException {
        pipe.writingEnd.write(TraceLines.MARK);
    }

    /** About how many changes the command has made: the reading may be a mark or two behind. */
    public int changes() {
        int read = interpreter.marks.size();
        return read == 0 ? 0 : interpreter.marks.get(read - 1);
    }

    /** Once the command has ended: for each mark, the number of the first change that came after it. */
    public List<Integer> finish() throws IOException {
        pipe.writingEnd.close();
        marks.handle((all, failure) -> all).join();
        return Futures.valueOf(marks);
    }

    @Override
    public void close() throws IOException {
        pipe.close();
    }
}
