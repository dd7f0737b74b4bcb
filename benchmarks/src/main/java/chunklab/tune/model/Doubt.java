package chunklab.tune.model;

import chunklab.reports.records.SpeedUp;

/** The range of an unknown factor, as its logarithms. */
public record Doubt(double low, double high) {
    public static final Doubt NONE = new Doubt(0, 0);

    public static Doubt about(double figure, double least, double most) {
        return new Doubt(Math.log(least / figure), Math.log(most / figure));
    }

    public static Doubt about(SpeedUp gain) {
        return about(gain.expected(), gain.low(), gain.high());
    }

    public double least(double figure) {
        return figure * Math.exp(low);
    }

    public double most(double figure) {
        return figure * Math.exp(high);
    }

    /**
     * The range of the product of two independent factors. They are seldom at their worst together, so the middles add
     * up, but the widths add as the sides of a right triangle do.
     */
    public Doubt and(Doubt other) {
        double middle = (low + high + other.low + other.high) / 2;
        double reach = Math.hypot(high - low, other.high - other.low) / 2;
        return new Doubt(middle - reach, middle + reach);
    }

    /** Of one over the factor. */
    public Doubt inverse() {
        return new Doubt(-high, -low);
    }
}
