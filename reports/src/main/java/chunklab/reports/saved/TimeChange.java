package chunklab.reports.saved;

import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.text.Numbers;

/** One benchmark in both of two runs, with geometric means, so that {@code ratio} is the one time over the other. */
public record TimeChange(Measurement old, Measurement now, Ratio ratio) {
    static TimeChange of(Measurement old, Measurement now) {
        return new TimeChange(old.geometric(), now.geometric(), Ratio.independent(now, old));
    }

    public boolean detectable() {
        return ratio.detectablyLess() || ratio.detectablyMore();
    }

    /** Such as "slower, +40% (+35% to +45%)". */
    public String words() {
        if (!ratio.hasInterval()) {
            return "too few timings to tell";
        }
        return (ratio.detectablyLess() ? "faster" : ratio.detectablyMore() ? "slower" : "no detectable difference")
                + ", " + Numbers.change(ratio.value() - 1) + " (" + Numbers.change(ratio.low() - 1) + " to "
                + Numbers.change(ratio.high() - 1) + ")";
    }
}
