package chunklab.crash.recording;

import chunklab.exec.Futures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs a command under strace, with this process's input and output.
 *
 * @param outputToStandardError for when standard output is needed for something else
 */
public record Strace(List<String> command, boolean outputToStandardError) {
    /** strace stops a new thread at every call until it makes one that is traced. Every glibc thread begins with this. */
    private static final String FIRST_CALL = "set_robust_list";

    public static boolean isAvailable() {
        return System.getProperty("os.name").equals("Linux") && isProgram("strace");
    }

    /** Throws if the command could not be recorded. */
    public void check() throws NoVerdict {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new NoVerdict("recording a program needs Linux and strace; use WSL 2 on Windows, or a container or a"
                    + " virtual machine, and there: apt install strace");
        } else if (!isProgram("strace")) {
            throw new NoVerdict("strace is not on the PATH; get it with apt install strace, or dnf install strace");
        } else if (!isProgram(command.get(0))) {
            throw new NoVerdict(command.get(0) + ": no such program");
        }
    }

    /** Whether a POSIX system would find a program by this name. */
    public static boolean isProgram(String name) {
        String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
        return (name.contains("/")
                        ? Stream.of(new File(name))
                        : Arrays.stream(path.split(":", -1))
                                .map(folder -> new File(folder.isEmpty() ? "." : folder, name)))
                .anyMatch(file -> file.isFile() && file.canExecute());
    }

    /** Returns when the command and all that it started have ended. {@code warn} hears at once if that is in vain. */
    Recording.Ending run(Path scratch, Interpreter interpreter, Consumer<String> warn) throws IOException {
        try (TracePipe pipe = new TracePipe(scratch);
                Interrupts interrupts = new Interrupts(interpreter.signalsSeen)) {
            Process strace = outputToStandardError
                    ? shell("exec \"$@\" >&2", arguments(pipe.path, command))
                    : new ProcessBuilder(arguments(pipe.path, command))
                            .inheritIO()
                            .start();
            interrupts.passTo(strace);
            CompletableFuture<Process> closed = strace.onExit().thenApply(Futures.io(ended -> {
                pipe.writingEnd.close();
                return ended;
            }));
            pipe.readInto(
                    interpreter,
                    () -> warn.accept(
                            "The recording has been given up. The command runs on until it ends, or until Ctrl-C."));
            if (!interpreter.started) {
                throw new NoVerdict("strace could not run " + command.get(0) + ", for the reason that it gave above; it"
                        + " must be 5.3 or later, and allowed to trace (in Docker, --cap-add SYS_PTRACE)");
            }
            return new Recording.Ending(closed.join().exitValue(), interrupts.happened());
        }
    }

    static List<String> arguments(Path pipe, List<String> command) {
        List<String> arguments = new ArrayList<>(List.of("strace", "-f", "--seccomp-bpf", "-q", "-y", "-xx"));
        arguments.addAll(List.of("-s", String.valueOf(Recording.MOST_BYTES_IN_A_CALL), "-o", pipe.toString()));
        for (String expression : List.of(
                "trace=" + optional(String.join(",", Interpreter.CALLS, NameCalls.CALLS, DataCalls.CALLS, FIRST_CALL)),
                "raw=" + optional(DataCalls.READS + ",execve,execveat"),
                "signal=INT,TERM",
                // No tracer sees what goes through io_uring. Told that there is none, libraries use ordinary calls.
                "inject=?io_uring_setup:error=ENOSYS")) {
            arguments.addAll(List.of("-e", expression));
        }
        arguments.add("--");
        arguments.addAll(command);
        return arguments;
    }

    /** Not every processor has every call: ARM has no {@code rename}, only {@code renameat}. */
    private static String optional(String calls) {
        return Arrays.stream(calls.split(",", -1)).map(call -> "?" + call).collect(Collectors.joining(","));
    }

    static Process shell(String script, List<String> arguments) throws IOException {
        return new ProcessBuilder(Stream.concat(Stream.of("/bin/sh", "-c", script, "sh"), arguments.stream())
                        .toList())
                .inheritIO()
                .start();
    }
}
