package chunklab.tune.logs;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** So many chunks in so many seconds: a part of a run, or a whole one. */
public record Stretch(double chunks, int seconds) {
    /** No server that works is slower, in chunks a second. */
    public static final double SLOWEST_BELIEVABLE = 2;

    private static final double WEIGHT_OF_THE_UNBELIEVABLE = 0.1;

    public static Stretch sum(List<Stretch> all) {
        return new Stretch(
                all.stream().mapToDouble(Stretch::chunks).sum(),
                all.stream().mapToInt(Stretch::seconds).sum());
    }

    /** Chunks a second, by the clock. */
    public double pace() {
        return chunks / seconds;
    }

    /** Its say in {@link #typical}: its length, or a tenth of that at a pace which no working server is known to have. */
    public double weight(double fastestBelievable) {
        boolean believable = SLOWEST_BELIEVABLE <= pace() && pace() <= fastestBelievable;
        return seconds * (believable ? 1 : WEIGHT_OF_THE_UNBELIEVABLE);
    }

    /** The weighted median, which neither stalls nor skipped land can move far while they have the lesser say. */
    public static <T> double typical(List<T> all, ToDoubleFunction<T> pace, ToDoubleFunction<T> weight) {
        double left = all.stream().mapToDouble(weight).sum() / 2;
        for (T one : all.stream().sorted(Comparator.comparingDouble(pace)).toList()) {
            left -= weight.applyAsDouble(one);
            if (left <= 0) {
                return pace.applyAsDouble(one);
            }
        }
        return Double.NaN;
    }
}
