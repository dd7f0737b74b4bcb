package chunklab.tune.model;

import chunklab.exec.Threads;
import chunklab.reports.records.Scaling.Check;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Virtual cores against real threads, on the same work. It times this machine, so run nothing beside it. */
public final class RealThreadChecks {
    private static final double TOLERANCE = 0.10;
    private static final int SIDE = 8;
    private static final int WARM_UP_ROUNDS = 60;
    private static final int IN_FLIGHT = 50;

    private RealThreadChecks() {}

    public static void run(Experiment base, Consumer<Check> results) {
        // Unrecorded, on every path that is timed later, or the JIT compiler would take a core from a worker.
        Experiment cheap = base.withCosts(base.costs().scaled(step -> true, 1.0 / 50));
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            check(cheap.withWorkers(1 + round % 2), "warming up", RealThreadChecks::burn);
        }
        for (int workers : new int[] {1, 2}) {
            results.accept(check(base.withWorkers(workers), "burning CPU", RealThreadChecks::burn));
        }
        // Parked steps need no cores. At ten times the cost, the timer's error is small.
        Experiment slow = base.withCosts(base.costs().scaled(step -> true, 10));
        for (int workers : new int[] {4, 8, 16}) {
            results.accept(check(slow.withWorkers(workers), "parking", RealThreadChecks::park));
        }
    }

    private static Check check(Experiment experiment, String how, LongConsumer spend) {
        return Check.ofFigure(
                "real threads here",
                "Chunks a second, " + experiment + " " + how,
                real(experiment, SIDE, spend),
                experiment.pregenerate(Order.ROWS, SIDE, IN_FLIGHT).chunksPerSecond(),
                TOLERANCE,
                "The workers shared the cores with the server thread, the JIT compiler or another program.");
    }

    private static double real(Experiment experiment, int side, LongConsumer spend) {
        try (Threads threads = Threads.real(experiment.workers())) {
            return experiment
                    .on(threads, spend)
                    .pregenerate(Order.ROWS.square(side), IN_FLIGHT)
                    .chunksPerSecond();
        }
    }

    private static void burn(long nanos) {
        LongSupplier cpuTime = ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;
        for (long end = cpuTime.getAsLong() + nanos; cpuTime.getAsLong() < end; ) {
            Thread.onSpinWait();
        }
    }

    private static void park(long nanos) {
        for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }
}
