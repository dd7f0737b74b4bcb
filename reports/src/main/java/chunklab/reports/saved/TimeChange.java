package chunklab.reports.saved;

import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.text.Numbers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One benchmark in both of two runs. {@code ratio} is its time now over the baseline's. */
public record TimeChange(Measurement old, Measurement now, Ratio ratio) {
    /** The detectable ones come first, and of those the largest. */
    static List<TimeChange> between(List<Measurement> before, List<Measurement> after) {
        Map<List<Object>, Measurement> old =
                before.stream().collect(Collectors.toMap(TimeChange::key, one -> one, (first, later) -> first));
        return after.stream()
                .filter(now -> old.containsKey(key(now)))
                .map(now -> of(old.getOrDefault(key(now), now), now))
                .sorted(Comparator.comparingDouble(
                        change -> change.detectable() ? -Math.abs(Math.log(change.ratio.value())) : 0))
                .toList();
    }

    /** The means are worked out again, so that both sides have their stalls left out in the same way. */
    private static TimeChange of(Measurement old, Measurement now) {
        return new TimeChange(old.recomputed(), now.recomputed(), Ratio.independent(now, old));
    }

    private static List<Object> key(Measurement one) {
        Map<String, String> params = new HashMap<>(one.params());
        params.remove(JmhFiles.FROM);
        return List.of(one.benchmark(), params);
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
