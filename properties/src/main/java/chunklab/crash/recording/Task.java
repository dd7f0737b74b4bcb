package chunklab.crash.recording;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A thread or a process: its descriptors and its working folder, either of which it may share with others. */
final class Task {
    private record Descriptor(OpenFile file, boolean closesOnExec) {}

    /** How things stood when a call began. Other threads may change them before it returns. */
    record Start(int number, @Nullable OpenFile file) {}

    private Map<Integer, Descriptor> descriptors;
    private final AtomicReference<String> folder;

    Start start = new Start(0, null);

    Task(String folder) {
        this(new HashMap<>(), new AtomicReference<>(folder));
    }

    private Task(Map<Integer, Descriptor> descriptors, AtomicReference<String> folder) {
        this.descriptors = descriptors;
        this.folder = folder;
    }

    Task child(Call birth) {
        return new Task(
                birth.has("CLONE_FILES") ? descriptors : new HashMap<>(descriptors),
                birth.has("CLONE_FS") ? folder : new AtomicReference<>(folder()));
    }

    String folder() {
        return String.valueOf(folder.get());
    }

    void moveTo(String path) {
        folder.set(path);
    }

    /** Null for a pipe, a socket, or whatever else was not opened by name. */
    @Nullable
    OpenFile file(int descriptor) {
        Descriptor known = descriptors.get(descriptor);
        return known == null ? null : known.file;
    }

    void set(int descriptor, @Nullable OpenFile file, boolean closesOnExec) {
        descriptors.compute(descriptor, (number, old) -> file == null ? null : new Descriptor(file, closesOnExec));
    }

    /** Follows a successful call, if it is one that only copies, marks or closes descriptors. */
    void follow(Call call) {
        OpenFile file = start.file;
        switch (call.name()) {
            case "dup", "dup2", "dup3" -> set(call.result().descriptor(), file, call.has("O_CLOEXEC"));
            case "fcntl", "fcntl64", "ioctl" -> {
                if (call.has("F_DUPFD") || call.has("F_DUPFD_CLOEXEC")) {
                    set(call.result().descriptor(), file, call.has("F_DUPFD_CLOEXEC"));
                } else if (call.has("F_SETFD") || call.has("FIOCLEX") || call.has("FIONCLEX")) {
                    set(call.argument(0).descriptor(), file, call.has("FD_CLOEXEC") || call.has("FIOCLEX"));
                } else if (call.has("F_SETFL") && file != null) {
                    file.appends = call.has("O_APPEND");
                }
            }
            case "close_range" -> {
                long first = call.argument(0).number();
                long last = call.argument(1).has("~0U")
                        ? Long.MAX_VALUE
                        : call.argument(1).number();
                descriptors = call.has("CLOSE_RANGE_UNSHARE") ? new HashMap<>(descriptors) : descriptors;
                for (int number : Map.copyOf(descriptors).keySet()) {
                    if (number >= first && number <= last) {
                        set(number, call.has("CLOSE_RANGE_CLOEXEC") ? file(number) : null, true);
                    }
                }
            }
            case "execve", "execveat" -> {
                descriptors = new HashMap<>(descriptors);
                descriptors.values().removeIf(Descriptor::closesOnExec);
            }
            default -> {}
        }
    }
}
