package chunklab.tune.model;

import chunklab.reports.records.SpeedUp;

/**
 * One pool's simulated speed-up over one worker, under each of a {@link CostRange}'s three sets of costs.
 *
 * <p>Those three cover what is not known of the steps' shares. A step's cost also changes from one run to the next, with
 * the clock, the caches and the collector, and {@link #over} makes room for that. It does not add the two doubts: a
 * profile's bounds are the spread among single runs, so they have that change in them already.
 */
public record Growth(int workers, double harsh, double expected, double kind) {
    public static final Growth ONE_WORKER = certain(1, 1);

    /** An assumption: the collector, the JIT compiler and saving add this share to what the workers use. */
    public static final double OVERHEAD = 0.15;

    /** A run may be 20% off (cubepals/cubepals), and a speed-up divides one run by another. */
    private static final double BETWEEN_RUNS = Math.pow(1.2, Math.sqrt(2));

    /** No pool does more than its workers can, though a sample of a steady run can make it seem so. */
    public Growth {
        harsh = Math.min(harsh, workers);
        expected = Math.min(expected, workers);
        kind = Math.min(kind, workers);
    }

    /** For a speed-up that does not depend on the steps' shares. */
    public static Growth certain(int workers, double speedUp) {
        return new Growth(workers, speedUp, speedUp, speedUp);
    }

    public SpeedUp speedUp() {
        return over(ONE_WORKER);
    }

    /** One server has the same costs in both set-ups, so harsh is compared with harsh, and kind with kind. */
    public SpeedUp over(Growth base) {
        if (equals(base)) {
            return new SpeedUp(1, 1, 1);
        }
        Growth gain = new Growth(workers, harsh / base.harsh, expected / base.expected, kind / base.kind);
        double middle = Math.sqrt(gain.least() * gain.most());
        double low = middle / BETWEEN_RUNS / Math.max(1, crowding() / base.crowding());
        double high = Math.min(middle * BETWEEN_RUNS, workers / base.least());
        return new SpeedUp(gain.expected, Math.min(gain.least(), low), Math.max(gain.most(), high));
    }

    /** The simulation has no overhead. A lone worker leaves that to idle cores, but each further one may have to bear it. */
    private double crowding() {
        return 1 + OVERHEAD * (workers - 1) / workers;
    }

    private double least() {
        return Math.min(expected, Math.min(harsh, kind));
    }

    private double most() {
        return Math.max(expected, Math.max(harsh, kind));
    }
}
