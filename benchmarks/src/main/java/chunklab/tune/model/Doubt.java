package chunklab.tune.model;

/** The range of an unknown factor, as its logarithms. */
record Doubt(double low, double high) {
    static final Doubt NONE = new Doubt(0, 0);

    /**
     * The range of the product of two independent factors. They are seldom at their worst together, so the middles add
     * up, but the widths add as the sides of a right triangle do.
     */
    Doubt and(Doubt other) {
        double middle = (low + high + other.low + other.high) / 2;
        double reach = Math.hypot(high - low, other.high - other.low) / 2;
        return new Doubt(middle - reach, middle + reach);
    }

    /** Of one over the factor. */
    Doubt inverse() {
        return new Doubt(-high, -low);
    }
}
