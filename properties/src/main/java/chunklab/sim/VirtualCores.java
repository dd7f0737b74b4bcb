package chunklab.sim;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Threads;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Any number of cores in virtual time, repeatably. The thread that makes one is its server thread.
 *
 * <p>Tasks run on real threads, but only one of those runs at a time: it holds a baton, and passes it to whoever is
 * next on the virtual clock. Code takes no time unless it calls {@link #spend}, which suspends it in the middle of its
 * stack. So the library's own classes run unchanged, and what a step does after spending is seen only at its virtual
 * end. Code must not spend or wait while it holds a lock; {@link Standstill#watch} catches code that does.
 *
 * <p>A wait that nothing can ever end throws IllegalStateException on the server thread, as does a task that throws.
 */
public final class VirtualCores implements Threads {
    /** Starts a task, or resumes a thread if its {@code wait} is still the one that this event was made for. */
    private record Event(
            long time,
            long order,
            @Nullable Runnable task,
            @Nullable Runner runner,
            long waitNumber) {}

    private static final class Runner {
        Thread thread = Thread.currentThread();
        volatile boolean hasBaton;
        boolean parked;
        boolean permit;
        long waitNumber;

        /** The worker whose task this is running, or -1. */
        int worker = -1;
    }

    /** Far more than the largest simulation starts before any of them takes time. */
    private static final int MOST_TASKS_IN_A_ROW = 5_000_000;

    private final int workerCount;
    private final LongSupplier delays;
    private final Runner server = new Runner();

    // These belong to whoever holds the baton.
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
    private final Queue<Runnable> waitingForWorker = new ArrayDeque<>();
    private final BitSet busyWorkers = new BitSet();
    private final Deque<Runner> spare = new ArrayDeque<>();
    private final Map<Thread, Runner> runners = new HashMap<>();
    private Runner running = server;
    private long now;
    private long order;
    private long serverWaits;
    private int unfinishedTasks;
    private int tasksInARow;
    private @Nullable Throwable failure;
    private volatile boolean closed;

    public VirtualCores(int workerCount) {
        this(workerCount, () -> 0);
    }

    /** Each start of a task and each wake-up is late by the next of {@code delays}, in nanoseconds. */
    public VirtualCores(int workerCount, LongSupplier delays) {
        if (workerCount < 1) {
            throw new IllegalArgumentException("a pool needs at least one worker, not " + workerCount);
        }
        this.workerCount = workerCount;
        this.delays = delays;
        runners.put(server.thread, server);
    }

    /** Keeps the calling task, and its core, busy for this long. */
    public void spend(long nanos) {
        if (nanos > 0) {
            resumeAt(now + nanos, running);
            suspend();
        }
    }

    /** From 0; -1 on the server thread and on IO threads. */
    public int currentWorker() {
        return running.worker;
    }

    public boolean onServerThread() {
        return running == server;
    }

    /** How often the server thread has had to wait for something. */
    public long serverWaits() {
        return serverWaits;
    }

    @Override
    public Executor workers() {
        return task -> {
            waitingForWorker.add(task);
            startOnIdleWorker();
        };
    }

    @Override
    public int workerCount() {
        return workerCount;
    }

    @Override
    public Executor io() {
        return this::start;
    }

    /** Never, so that a wait in vain fails in {@link #park}, and no test takes it for a thread's death. */
    @Override
    public boolean isIdle() {
        return false;
    }

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public void park(long nanos) {
        Runner self = running;
        if (self == server) {
            serverWaits++;
        }
        if (!self.permit) {
            if (nanos != Long.MAX_VALUE) {
                resumeAt(now + nanos, self);
            }
            self.parked = true;
            suspend();
            self.parked = false;
        }
        self.permit = false;
    }

    @Override
    public void unpark(Thread thread) {
        Runner runner = requireNonNull(runners.get(thread));
        if (runner.parked && !runner.permit) {
            resumeAt(now + delays.getAsLong(), runner);
        }
        runner.permit = true;
    }

    @Override
    public void close() {
        try {
            while (unfinishedTasks > 0 && !closed) {
                park(TimeUnit.SECONDS.toNanos(1));
                if (events.isEmpty() && unfinishedTasks > 0) {
                    throw new IllegalStateException("a task waits for something that will never happen");
                }
            }
        } finally {
            closed = true;
            runners.keySet().stream().filter(thread -> thread != server.thread).forEach(VirtualCores::end);
        }
    }

    private static void end(Thread carrier) {
        LockSupport.unpark(carrier);
        boolean interrupted = false;
        while (carrier.isAlive()) {
            try {
                carrier.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void startOnIdleWorker() {
        int worker = busyWorkers.nextClearBit(0);
        if (worker < workerCount && !waitingForWorker.isEmpty()) {
            Runnable task = waitingForWorker.remove();
            busyWorkers.set(worker);
            start(() -> {
                running.worker = worker;
                try {
                    task.run();
                } finally {
                    running.worker = -1;
                    busyWorkers.clear(worker);
                    startOnIdleWorker();
                }
            });
        }
    }

    private void start(Runnable task) {
        unfinishedTasks++;
        events.add(new Event(now + delays.getAsLong(), order++, task, null, 0));
    }

    private void resumeAt(long time, Runner runner) {
        events.add(new Event(time, order++, null, runner, runner.waitNumber));
    }

    private void suspend() {
        if (closed && !Thread.currentThread().equals(server.thread)) {
            throw new Closed();
        }
        Runner self = running;
        Runner next = nextToResume();
        pass(self, next != null ? next : spare.isEmpty() ? newCarrier() : spare.pop());
        self.waitNumber++;
        Throwable thrown = failure;
        if (self == server && thrown != null) {
            failure = null;
            throw thrown instanceof Standstill spinning
                    ? spinning
                    : new IllegalStateException("on virtual cores: " + thrown, thrown);
        }
    }

    /** Moves the clock to the next event. Null if that starts a task, and then the event stays queued. */
    private @Nullable Runner nextToResume() {
        while (failure == null) {
            Event event = events.peek();
            if (event == null) {
                failure = new AssertionError("every thread waits, and nothing is left that could wake one");
            } else if (event.runner() == null) {
                now = event.time();
                if (++tasksInARow < MOST_TASKS_IN_A_ROW) {
                    return null;
                }
                failure = new Standstill(
                        "tasks spin, starting one another and doing nothing; put work that must wait aside until it can run");
            } else if (events.remove().waitNumber() == event.runner().waitNumber) {
                now = event.time();
                tasksInARow = 0;
                return event.runner();
            }
        }
        return server;
    }

    private Runner newCarrier() {
        Runner carrier = new Runner();
        carrier.thread = new Thread(() -> carry(carrier), "virtual-core");
        carrier.thread.setDaemon(true);
        runners.put(carrier.thread, carrier);
        carrier.thread.start();
        return carrier;
    }

    /** A carrier starts tasks for as long as they are next, and is spare when a suspended thread is. */
    private void carry(Runner self) {
        try {
            awaitBaton(self);
            while (true) {
                Runner next = nextToResume();
                if (next == null) {
                    runTask(requireNonNull(events.remove().task()));
                } else {
                    spare.push(self);
                    pass(self, next);
                }
            }
        } catch (Closed ended) {
            // The thread's work is over.
        }
    }

    private void runTask(Runnable task) {
        try {
            task.run();
        } catch (Throwable thrown) {
            failure = thrown;
        }
        if (closed) {
            throw new Closed();
        }
        unfinishedTasks--;
    }

    private void pass(Runner self, Runner next) {
        if (next != self) {
            running = next;
            next.hasBaton = true;
            LockSupport.unpark(next.thread);
            awaitBaton(self);
        }
    }

    private void awaitBaton(Runner self) {
        boolean interrupted = false;
        while (!self.hasBaton) {
            if (closed && self != server) {
                throw new Closed();
            }
            LockSupport.park();
            interrupted |= Thread.interrupted();
        }
        self.hasBaton = false;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static final class Closed extends Error {
        private static final long serialVersionUID = 1L;
    }
}
