package chunklab.sim;

import static java.util.Objects.requireNonNull;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * A run on {@link VirtualCores} that can never go on, because of code that blocks or spins. Real threads would let another
 * thread release it. Here no other runs until it has returned.
 */
public final class Standstill extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    /** Looks are counted, and not seconds, so that a machine that is slow or asleep is not taken for a standstill. */
    private static final int LOOKS = 40;

    private static final int MILLIS_BETWEEN_LOOKS = 50;

    Standstill(String message) {
        super(message);
    }

    /**
     * Runs code that may block for ever, on a thread of its own, and throws if it does. Its threads are then left as they
     * are, since nothing can end them. They are daemons.
     */
    public static <T> T watch(Supplier<T> run) {
        ThreadGroup group = new ThreadGroup("watched");
        FutureTask<T> task = new FutureTask<>(run::get);
        Thread server = new Thread(group, task, "virtual-server");
        server.setDaemon(true);
        server.start();
        long lastProgress = -1;
        for (int looks = 0; looks < LOOKS; looks++) {
            try {
                return task.get(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                long progress = waitsIfAllWait(threadsOf(group));
                looks = (progress < 0 || progress != lastProgress) ? 0 : looks;
                lastProgress = progress;
            } catch (ExecutionException failed) {
                if (failed.getCause() instanceof Error error) {
                    throw error;
                }
                throw (RuntimeException) requireNonNull(failed.getCause());
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted while waiting for a run on virtual cores", interrupted);
            }
        }
        throw new Standstill("a thread blocks" + whereOneBlocks(threadsOf(group))
                + "; hold no lock while work runs, and wait for nothing");
    }

    private static List<Thread> threadsOf(ThreadGroup group) {
        Thread[] threads = new Thread[2 * group.activeCount() + 1];
        return List.of(Arrays.copyOf(threads, group.enumerate(threads)));
    }

    /** How often the threads have begun to wait, which stays the same only if none has run. -1 if one can run. */
    private static long waitsIfAllWait(List<Thread> threads) {
        long waits = 0;
        for (Thread thread : threads) {
            ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
            if (info == null
                    || !List.of(Thread.State.WAITING, Thread.State.BLOCKED).contains(info.getThreadState())) {
                return -1;
            }
            waits += info.getWaitedCount() + info.getBlockedCount();
        }
        return waits;
    }

    private static String whereOneBlocks(List<Thread> threads) {
        return threads.stream()
                .flatMap(thread -> Arrays.stream(thread.getStackTrace())
                        .filter(frame -> !"java.base".equals(frame.getModuleName()))
                        .limit(1))
                .filter(frame -> !frame.getClassName().equals(VirtualCores.class.getName()))
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
    }
}
