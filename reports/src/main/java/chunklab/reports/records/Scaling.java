package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The simulation behind an {@link Outlook}.
 *
 * @param calibrated whether the costs are from the user's own server
 * @param side of the square whose time gives each point
 * @param scheduler the one that stands for the user's server, and that the flights and the timeline use
 * @param ioLaneChunksPerSecond what the IO lane was measured to save, with the settings that are advised
 * @param largeJobFactor how much faster a very large job runs than the points say; 1 since they are steady rates
 * @param rings the status that a finished chunk needs at each distance
 * @param points the outlook's curves for the server as it is, and with another scheduler
 * @param flights none unless the number of players was given
 * @param checks none in a quick run, or if nobody has published a sweep of that scheduler
 */
public record Scaling(
        String game,
        String profile,
        boolean calibrated,
        int cores,
        int side,
        int inFlight,
        String scheduler,
        double ioLaneChunksPerSecond,
        double largeJobFactor,
        List<String> rings,
        List<Point> points,
        List<Flight> flights,
        List<Check> checks,
        List<Span> timeline) {

    /** {@code low} and {@code high} are the ends of the range that the rate is thought to lie in. */
    public record Point(
            String scheduler,
            int workers,
            double chunksPerSecond,
            double low,
            double high,
            double busyWorkers,
            String bottleneck) {}

    /** {@code low} and {@code high} are the ends of the range of {@code blocksPerSecond}; null in results that did not store it. */
    public record Flight(
            int viewDistance,
            int workers,
            double blocksPerSecond,
            @Nullable Double low,
            @Nullable Double high,
            double busyWorkers,
            String bottleneck) {}

    /**
     * A prediction beside a measurement that it was not fitted to.
     *
     * @param tolerance how far off a single figure may be, as a share; 0 for a range, which must hold the measurement
     * @param low with {@code high}, the predicted range; null for a single figure
     */
    public record Check(
            String source,
            String what,
            double measured,
            double predicted,
            @Nullable Double low,
            @Nullable Double high,
            double tolerance,
            String causeOfMiss) {
        public static Check ofFigure(
                String source, String what, double measured, double predicted, double tolerance, String causeOfMiss) {
            return new Check(source, what, measured, predicted, null, null, tolerance, causeOfMiss);
        }

        public static Check ofRange(String source, String what, double measured, SpeedUp range, String causeOfMiss) {
            return new Check(source, what, measured, range.expected(), range.low(), range.high(), 0, causeOfMiss);
        }

        public boolean hit() {
            return (low != null && high != null)
                    ? (low <= measured && measured <= high)
                    : Math.abs(predicted / measured - 1) <= tolerance;
        }

        public String prediction() {
            return Numbers.number(predicted)
                    + ((low != null && high != null)
                            ? " (" + Numbers.range(low, high) + ")"
                            : " (allowed to be " + Numbers.percent(tolerance) + " off)");
        }
    }

    /** A stretch of one row of the timeline, in virtual milliseconds. */
    public record Span(String row, String label, double start, double end, boolean waiting) {}
}
