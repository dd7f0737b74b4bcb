package chunklab.crash.recording;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * While a command is recorded, Ctrl-C and SIGTERM stop the command and not this process, which then has a verdict to give.
 * A second one kills the command. Java's only handler of signals is reached by reflection, as javac warns at its name.
 */
final class Interrupts implements AutoCloseable {
    private final Set<String> seenByTheCommand;
    private final Map<String, Object> earlierHandlers = new HashMap<>();
    private final AtomicInteger count = new AtomicInteger();
    private volatile @Nullable Process strace;

    Interrupts(Set<String> seenByTheCommand) {
        this.seenByTheCommand = seenByTheCommand;
        try {
            for (String name : List.of("INT", "TERM")) {
                MethodHandle onSignal = MethodHandles.lookup()
                        .bind(this, "onSignal", MethodType.methodType(void.class, String.class, Object.class));
                Object handler = MethodHandleProxies.asInterfaceInstance(
                        Class.forName("sun.misc.SignalHandler"), onSignal.bindTo(name));
                earlierHandlers.put(name, handle(name, handler));
            }
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException("this Java has no module jdk.unsupported, to handle Ctrl-C with", missing);
        }
    }

    /** Returns the handler that it replaces. */
    private static Object handle(String name, Object handler) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        return signal.getMethod("handle", signal, Class.forName("sun.misc.SignalHandler"))
                .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    }

    void passTo(Process strace) {
        this.strace = strace;
    }

    boolean happened() {
        return count.get() > 0;
    }

    /** A terminal signals the command as well as us, and to signal it twice could cut its last save short. */
    void onSignal(String name, Object signal) throws IOException, InterruptedException {
        Process tracer = strace;
        boolean first = count.incrementAndGet() == 1;
        if (tracer == null) {
            return;
        } else if (!first) {
            tracer.descendants().forEach(ProcessHandle::destroyForcibly);
            // It also waits for any daemon that the command has left behind.
            if (!tracer.waitFor(2, TimeUnit.SECONDS)) {
                tracer.destroyForcibly();
            }
        } else if (!tracer.waitFor(500, TimeUnit.MILLISECONDS) && !seenByTheCommand.contains("SIG" + name)) {
            Strace.shell(
                    "kill -" + name + " \"$@\" 2>/dev/null",
                    tracer.descendants()
                            .map(child -> String.valueOf(child.pid()))
                            .toList());
        }
    }

    @Override
    public void close() {
        try {
            for (Map.Entry<String, Object> earlier : earlierHandlers.entrySet()) {
                handle(earlier.getKey(), earlier.getValue());
            }
        } catch (ReflectiveOperationException foundBefore) {
            throw new IllegalStateException(foundBefore);
        }
    }
}
