package chunklab.reports;

import java.util.Comparator;
import java.util.List;

/**
 * What the pipeline does on virtual cores with the game's costs.
 *
 * @param calibrated whether the costs are from the user's own server
 * @param side of the square that each point pregenerates
 * @param scheduler the one that stands for the user's server, and that the flights and the timeline use
 * @param ioLaneChunksPerSecond what the IO lane was measured to save, with the settings that are advised
 * @param largeJobFactor how much faster a very large job runs than the square, whose unfinished rim weighs on it
 * @param rings the status that a finished chunk needs at each distance
 * @param checks none in a quick run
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

    /** {@code low} and {@code high} are the rates at the two ends of the profile's range. */
    public record Point(
            String scheduler,
            int workers,
            double chunksPerSecond,
            double low,
            double high,
            double busyWorkers,
            String bottleneck) {}

    public record Flight(
            int viewDistance, int workers, double blocksPerSecond, double busyWorkers, String bottleneck) {}

    /** A prediction beside a measurement that it was not fitted to. */
    public record Check(
            String source, String what, double measured, double predicted, double tolerance, String causeOfMiss) {
        public double error() {
            return predicted / measured - 1;
        }

        public boolean hit() {
            return Math.abs(error()) <= tolerance;
        }
    }

    /** A stretch of one row of the timeline, in virtual milliseconds. */
    public record Span(String row, String label, double start, double end, boolean waiting) {}

    /** The simulation saves nothing, so here the server's own curve is held to what its IO lane can take. */
    public List<Point> curve(String ofScheduler) {
        double cap = ofScheduler.equals(scheduler) ? ioLaneChunksPerSecond : Double.POSITIVE_INFINITY;
        return points.stream()
                .filter(point -> point.scheduler().equals(ofScheduler))
                .map(point -> new Point(
                        ofScheduler,
                        point.workers,
                        Math.min(cap, point.chunksPerSecond),
                        Math.min(cap, point.low),
                        Math.min(cap, point.high),
                        point.busyWorkers * Math.min(1, cap / point.chunksPerSecond),
                        point.chunksPerSecond > cap ? "IO lane" : point.bottleneck))
                .toList();
    }

    /** Of a job so large that its rim does not count, from the rate of the square. */
    double secondsFor(double chunks, double rateOfSquare) {
        return chunks / Math.min(ioLaneChunksPerSecond, rateOfSquare * largeJobFactor);
    }

    /** The server's own point for the largest simulated pool of at most this many workers. */
    public Point at(int workers) {
        return curve(scheduler).stream()
                .filter(point -> point.workers() <= workers)
                .max(Comparator.comparingInt(Point::workers))
                .orElseThrow();
    }

    /** The smallest pool, of at most this many workers, that comes within 5% of the best such pool. */
    public Point knee(String ofScheduler, int mostWorkers) {
        List<Point> allowed = curve(ofScheduler).stream()
                .filter(point -> point.workers() <= mostWorkers)
                .toList();
        double best = allowed.stream().mapToDouble(Point::chunksPerSecond).max().orElseThrow();
        return allowed.stream()
                .filter(point -> point.chunksPerSecond() >= 0.95 * best)
                .findFirst()
                .orElseThrow();
    }
}
