package chunklab.crash.recording;

import chunklab.crash.recording.Call.Argument;
import chunklab.crash.recording.Call.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Gives each call the meaning that the Linux manual pages do. A call takes effect when it returns, with two exceptions: a
 * descriptor is free for reuse as soon as {@code close} begins, and a sync covers only what was done before it began.
 */
final class Interpreter implements TraceReader.Listener {
    /** Those that this class and {@link Task} follow. */
    static final String CALLS = "clone,clone3,fork,vfork,execve,execveat,close,close_range,dup,dup2,dup3,fcntl,ioctl,"
            + "fsync,fdatasync,sync,syncfs,io_uring_setup,io_submit";

    /** Read by the thread that passes on Ctrl-C. */
    final Set<String> signalsSeen = ConcurrentHashMap.newKeySet();

    /** For each mark, the number of the next change. Read by the thread that makes the marks. */
    final List<Integer> marks = new CopyOnWriteArrayList<>();

    boolean started;
    boolean askedForIoUring;

    private final FileTree tree;
    private final Path world;
    private final String firstFolder;
    private final Map<Integer, Task> tasks = new HashMap<>();

    Interpreter(FileTree tree, Path world, String firstFolder) {
        this.tree = tree;
        this.world = world;
        this.firstFolder = firstFolder;
    }

    @Override
    public void on(Call call) throws IOException {
        Task task = tasks.computeIfAbsent(call.thread(), unused -> new Task(firstFolder));
        if (call.status() == Status.EXIT) {
            tasks.remove(call.thread());
        } else if (call.status() == Status.SIGNAL) {
            signalsSeen.add(call.name());
        } else if (call.status() == Status.MARK) {
            marks.add(tree.nextNumber());
        } else if (call.isBirth()) {
            tasks.put(call.result().descriptor(), task.child(call));
        } else {
            if (!call.began()) {
                begin(task, call);
            }
            if (call.status() != Status.RUNNING) {
                end(task, call);
            }
        }
    }

    private void begin(Task task, Call call) {
        boolean onDescriptor = !call.arguments().isEmpty() && call.argument(0).isNumber();
        task.start = new Task.Start(
                tree.nextNumber(), onDescriptor ? task.file(call.argument(0).descriptor()) : null);
        if (call.name().equals("close") && onDescriptor) {
            task.set(call.argument(0).descriptor(), null, false);
        }
    }

    private void end(Task task, Call call) throws IOException {
        boolean done = call.status() == Status.DONE;
        started |= done;
        switch (call.name()) {
            case "fsync", "fdatasync" -> sync(task, call);
            case "sync", "syncfs" -> {
                if (done && (call.name().equals("sync") || isBesideTheWorld(call.argument(0)))) {
                    tree.sync(call, tree.everything, "", task.start.number());
                }
            }
            case "io_uring_setup" -> askedForIoUring = true;
            case "io_submit" -> throw new NoVerdict("the program uses io_submit, whose effects cannot be recorded");
            default -> {
                if (done) {
                    task.follow(call);
                }
                if (call.status() != Status.FAILED) {
                    new NameCalls(tree, task, call).follow();
                    new DataCalls(tree, task, call).follow();
                }
            }
        }
    }

    private void sync(Task task, Call call) throws NoVerdict {
        // Any other error says that the call was refused, and not that the drive failed.
        boolean driveFailed = call.result().has("EIO")
                || call.result().has("ENOSPC")
                || call.result().has("EDQUOT");
        if (call.status() == Status.DONE || driveFailed) {
            OpenFile file = task.start.file();
            String path = call.argument(0).path();
            if (file != null) {
                tree.sync(call, file.node, file.name, task.start.number());
            } else if (path.startsWith("/")) {
                tree.sync(call, tree.at(path).existing(), tree.at(path).name(), task.start.number());
            }
        }
    }

    private boolean isBesideTheWorld(Argument descriptor) {
        try {
            return Files.getFileStore(Path.of(descriptor.path())).equals(Files.getFileStore(world));
        } catch (IOException | InvalidPathException goneSince) {
            return descriptor.path().startsWith(world.toString());
        }
    }
}
