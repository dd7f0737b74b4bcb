package chunklab.tune.model;

import chunklab.reports.records.SpeedUp;

/**
 * One pool's simulated speed-up over one worker, under each of a {@link CostRange}'s three sets of costs.
 *
 * <p>Those three cover what is not known of the steps' shares. A step's cost also changes from one run to the next, with
 * the clock, the caches and the collector. {@link #over} adds that, as a second and independent doubt.
 */
public record Growth(int workers, double harsh, double expected, double kind) {
    public static final Growth ONE_WORKER = certain(1, 1);

    /** Repeats of one job differ by 20% (cubepals/cubepals), and a speed-up divides one run by another. A logarithm. */
    private static final double BETWEEN_RUNS = Math.sqrt(2) * Math.log(1.2);

    /** No pool does more than its workers can, though timing one can make it seem so by about this much. */
    private static final double MOST_FOR_A_WORKER = 1.01;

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
        Doubt doubt =
                new Doubt(Math.log(gain.least()), Math.log(gain.most())).and(new Doubt(-BETWEEN_RUNS, BETWEEN_RUNS));
        double ceiling = Math.max(gain.most(), MOST_FOR_A_WORKER * workers / base.least());
        return new SpeedUp(gain.expected, Math.exp(doubt.low()), Math.min(ceiling, Math.exp(doubt.high())));
    }

    private double least() {
        return Math.min(expected, Math.min(harsh, kind));
    }

    private double most() {
        return Math.max(expected, Math.max(harsh, kind));
    }
}
