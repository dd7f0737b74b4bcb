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

    /** False if there is no interval, or one that is ten times too wide to say anything. */
    public boolean judged() {
        return detectable() || ratio.high() < 10 * ratio.value();
    }

    /** The plain mean now, with its stalls, over the baseline's time: what the change is if they are the code's own. */
    public double ratioWithStalls() {
        return now.forkMeans().stream().mapToDouble(mean -> mean).average().orElseThrow() / old.micros();
    }

    /** Such as "slower, +40% (+35% to +45%)". */
    public String words() {
        if (!judged()) {
            return "too few timings to tell";
        }
        return (ratio.detectablyLess() ? "faster" : ratio.detectablyMore() ? "slower" : "no detectable difference")
                + ", " + Numbers.change(ratio.value() - 1) + " (" + Numbers.change(ratio.low() - 1) + " to "
                + Numbers.change(ratio.high() - 1) + ")";
    }
}
