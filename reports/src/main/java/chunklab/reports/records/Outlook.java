package chunklab.reports.records;

import static java.util.Objects.requireNonNullElse;

import chunklab.reports.text.Numbers;
import chunklab.reports.text.Ranges;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What pregeneration is forecast to do on one server. Every rate on the page and in the terminal comes from here.
 *
 * @param observed whether the rates are scaled to runs of that server
 * @param curves by pool size; the first is the server as it is
 * @param jobs the first is the one that was asked about, if any was
 * @param players 0 if the advice is not about play
 */
public record Outlook(boolean observed, List<Curve> curves, List<Job> jobs, int players) {
    public static final List<Integer> USUAL_RADII = List.of(5_000, 1_000, 10_000, 25_000);

    /** {@code levelling} says in words where more workers stop helping. */
    public record Curve(String name, List<Scaling.Point> points, String levelling) {}

    /** Pregenerating a square. {@code speedUp} is what the advice gains; null in results that did not store it. */
    public record Job(
            int radiusBlocks,
            long chunks,
            Cost before,
            Cost after,
            @Nullable SpeedUp speedUp) {
        /** As Chunky counts them. */
        public static long chunksWithin(int radiusBlocks) {
            long side = 2 * (long) Math.ceil(radiusBlocks / 16.0) + 1;
            return side * side;
        }

        public String summary() {
            return "Pregenerating a radius of " + Numbers.count(radiusBlocks) + " blocks takes " + both(Cost::time)
                    + ". On disk it needs " + both(Cost::size) + ".";
        }

        private String both(Function<Cost, String> words) {
            String now = words.apply(before);
            return now.equals(words.apply(after)) ? now : now + " now, and " + words.apply(after) + " after the advice";
        }
    }

    /** The rate and the hours each have a middle figure, and the ends of a range, which are null in results that did not store it. */
    public record Cost(
            int workers,
            double chunksPerSecond,
            @Nullable Double chunksPerSecondLow,
            @Nullable Double chunksPerSecondHigh,
            double hours,
            @Nullable Double hoursLow,
            @Nullable Double hoursHigh,
            double gigabytes) {
        public static Cost of(long chunks, Scaling.Point pace, double chunkBytes) {
            double hoursAtOne = chunks / 3600.0;
            return new Cost(
                    pace.workers(),
                    pace.chunksPerSecond(),
                    pace.low(),
                    pace.high(),
                    hoursAtOne / pace.chunksPerSecond(),
                    hoursAtOne / pace.high(),
                    hoursAtOne / pace.low(),
                    chunks * chunkBytes / 1e9);
        }

        public String words() {
            return time() + ", " + size();
        }

        private String time() {
            return Ranges.ofHours(requireNonNullElse(hoursLow, hours), requireNonNullElse(hoursHigh, hours));
        }

        private String size() {
            return Numbers.bytes(1e9 * gigabytes);
        }
    }
}
