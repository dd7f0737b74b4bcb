package chunklab.conform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Every process that a driver has started, so that none is left behind.
 *
 * <p>A child whose parent has died is nobody's descendant. So on Linux the driver is started with a random number as
 * its limit of file locks. The kernel has ignored that limit since 2.4.25, every child inherits it, and /proc shows it.
 * Elsewhere the family is the descendants that were seen while their parents lived.
 */
final class ProcessFamily {
    private static final boolean CAN_MARK = canMark();
    private static final int MOST_ROUNDS = 100;

    private final String mark = String.valueOf(ThreadLocalRandom.current().nextLong(1L << 61, 1L << 62));
    private final Set<ProcessHandle> seen = ConcurrentHashMap.newKeySet();

    private static boolean canMark() {
        try {
            return new ProcessBuilder("prlimit", "--locks=" + (1L << 62) + ":", "true")
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException noPrlimit) {
            return false;
        }
    }

    List<String> marking(List<String> command) {
        return CAN_MARK
                ? Stream.concat(Stream.of("prlimit", "--locks=" + mark + ":", "--"), command.stream())
                        .toList()
                : command;
    }

    void noteDescendantsOf(Process head) {
        head.descendants().forEach(seen::add);
    }

    /** Looks again after each round, since a process may fork just before it is killed. */
    void kill() {
        Set<ProcessHandle> living = new HashSet<>(seen);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            if (CAN_MARK) {
                ProcessHandle.allProcesses().filter(this::isMarked).forEach(living::add);
            }
            living.removeIf(process -> !process.isAlive() || isZombie(process));
            if (living.isEmpty()) {
                return;
            }
            living.forEach(ProcessHandle::destroyForcibly);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }

    private boolean isMarked(ProcessHandle process) {
        return fromProc(process, "limits").contains(mark);
    }

    /** It has ended, but counts as alive until its parent asks, which in a container may be never. */
    private static boolean isZombie(ProcessHandle process) {
        return fromProc(process, "stat").contains(") Z ");
    }

    private static String fromProc(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc", String.valueOf(process.pid()), file));
        } catch (IOException goneOrNoLinux) {
            return "";
        }
    }
}
