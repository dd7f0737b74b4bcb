package chunklab.crash.recording;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A folder as it was, and every change that a program then made. It lives in a temporary folder until it is closed. */
public final class Recording implements Closeable {
    static final long MOST_BYTES = 4L << 30;
    static final int MOST_CHANGES = 1_000_000;
    static final int MOST_BYTES_IN_A_CALL = 128 << 20;
    static final long MOST_BYTES_IN_A_FILE = 1L << 30;

    public static final String LIMITS = (MOST_BYTES >> 30) + " GiB in " + MOST_CHANGES / 1_000_000 + " million calls";

    static final String CALL_TOO_LARGE = "one write was past the limit of " + (MOST_BYTES_IN_A_CALL >> 20) + " MiB";
    static final String FILE_TOO_LARGE =
            "it is past the limit of " + (MOST_BYTES_IN_A_FILE >> 30) + " GiB for one file";

    /** {@code exitCode} is 128 plus the signal's number, if one ended the command. */
    public record Ending(int exitCode, boolean interrupted) {
        public boolean succeeded() {
            return exitCode == 0 && !interrupted;
        }
    }

    private final Path world;
    private final Path scratch;
    private final Thread tidyOnExit;
    private final FileTree tree;
    private final Interpreter interpreter;
    private Snapshot start = new Snapshot(Map.of(), Map.of());

    private Recording(Path world) throws IOException {
        this.world = world.toRealPath();
        this.scratch = Files.createTempDirectory("chunklab-recording").toRealPath();
        this.tidyOnExit = new Thread(this::tidy);
        Runtime.getRuntime().addShutdownHook(tidyOnExit);
        this.tree = new FileTree(new Spool(scratch.resolve("writes")));
        this.interpreter = new Interpreter(tree, this.world, System.getProperty("user.dir"));
    }

    /** Notes the world's state. Of its files, only those that matter can be played back. */
    public static Recording begin(Path world, Predicate<Path> matters) throws IOException {
        Recording recording = new Recording(world);
        try {
            recording.start = Snapshot.of(recording.world, recording.scratch);
            recording.start.noteIn(recording.tree, matters, recording.scratch);
            return recording;
        } catch (IOException | RuntimeException failure) {
            recording.close();
            throw failure;
        }
    }

    /** Really runs the command. */
    public Ending record(Strace strace, Consumer<String> warn) throws IOException {
        return strace.run(scratch, interpreter, warn);
    }

    /** For a command that the caller starts itself. */
    public LiveTrace listen() throws IOException {
        return new LiveTrace(scratch, interpreter);
    }

    /** Takes the calls from what strace printed earlier, with the options that {@link Strace} gives it. */
    void record(InputStream trace) throws IOException {
        TraceReader.read(trace, interpreter);
    }

    public Path world() {
        return world;
    }

    public boolean askedForIoUring() {
        return interpreter.askedForIoUring;
    }

    /** The world's files, at the start or now: by real path, each with its path as seen from the world. */
    public Map<Path, Path> files() throws IOException {
        Map<Path, Path> files = new TreeMap<>(start.files());
        files.putAll(Snapshot.of(world, scratch).files());
        return files;
    }

    public boolean hadAtStart(Path file) {
        return start.files().containsKey(file);
    }

    /** All that happened to one path, and to the names beside it that are {@code related}. */
    public PathHistory historyOf(Path file, Predicate<String> related) {
        return new PathHistory(tree, file, related);
    }

    private void tidy() {
        for (File file : Objects.requireNonNullElse(scratch.toFile().listFiles(), new File[0])) {
            file.delete();
        }
        scratch.toFile().delete();
    }

    @Override
    public void close() throws IOException {
        tree.spool.close();
        tidy();
        Runtime.getRuntime().removeShutdownHook(tidyOnExit);
    }
}
