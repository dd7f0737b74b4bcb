package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import java.util.List;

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

    /** Pregenerating a square. */
    public record Job(int radiusBlocks, long chunks, Cost before, Cost after) {
        /** As Chunky counts them. */
        public static long chunksWithin(int radiusBlocks) {
            long side = 2 * (long) Math.ceil(radiusBlocks / 16.0) + 1;
            return side * side;
        }

        public String summary() {
            return "A radius of " + Numbers.count(radiusBlocks) + " blocks takes about "
                    + (before.equals(after)
                            ? after.words()
                            : before.words() + " now, and " + after.words() + " after the advice")
                    + ".";
        }
    }

    public record Cost(int workers, double chunksPerSecond, double hours, double gigabytes) {
        public static Cost of(long chunks, int workers, double chunksPerSecond, double chunkBytes) {
            return new Cost(workers, chunksPerSecond, chunks / chunksPerSecond / 3600, chunks * chunkBytes / 1e9);
        }

        public String words() {
            return Numbers.duration(3600 * hours) + " and " + Numbers.bytes(1e9 * gigabytes);
        }
    }
}
