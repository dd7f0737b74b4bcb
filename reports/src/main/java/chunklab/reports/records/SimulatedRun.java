package chunklab.reports.records;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One scheduler, game and pool size in {@code simulate}.
 *
 * @param speedUp over one worker
 * @param idle one for each cause; with {@code busyWorkers} they add up to {@code workers}
 */
public record SimulatedRun(
        String scheduler,
        String game,
        int workers,
        double chunksPerSecond,
        double speedUp,
        double speedUpLow,
        double speedUpHigh,
        double busyWorkers,
        String bottleneck,
        List<Idle> idle) {

    /**
     * @param workers how many were idle for this cause, on average
     * @param step the one that was in their way for longest, if any was
     */
    public record Idle(
            IdleCause cause, double workers, @Nullable String step) {
        /** Whether it shows in tenths of a worker. */
        public boolean notable() {
            return workers >= 0.05;
        }

        public String words() {
            return cause.words + (step == null ? "" : " (" + step + ")");
        }
    }

    public SpeedUp range() {
        return new SpeedUp(speedUp, speedUpLow, speedUpHigh);
    }

    public double idleWorkers() {
        return idle.stream().mapToDouble(Idle::workers).sum();
    }

    public Idle idleFor(IdleCause cause) {
        return idle.stream().filter(one -> one.cause == cause).findFirst().orElseThrow();
    }

    /** The cause of the most idle time; empty if there is too little to speak of. */
    public Optional<Idle> notableCause() {
        return idle.stream().filter(Idle::notable).max(Comparator.comparingDouble(Idle::workers));
    }
}
