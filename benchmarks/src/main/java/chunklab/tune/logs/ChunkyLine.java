package chunklab.tune.logs;

import chunklab.grid.ChunkPos;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of Chunky's reports on a task.
 *
 * @param world only tells tasks apart: worlds can be named after players, so it is never shown
 * @param second of the day
 * @param processed places in the task's square so far, skipped ones too
 * @param rate Chunky's own mean over the last half minute; NaN in the line that ends a task
 * @param current where it is working; the origin if the line does not say
 */
record ChunkyLine(String world, int second, long processed, double rate, ChunkPos current) {
    /** Chunky translates the words, so a line is known by its numbers: count, percentage, a time, rate and place. */
    private static final Pattern NUMBERS = Pattern.compile(
            "(?<![\\d.,])(?<count>\\d{1,15})\\D{2,40}\\d{1,3}[.,]\\d+\\D{1,60}\\d+:\\d\\d:\\d\\d"
                    + "(?:\\D{0,60}(?<rate>\\d{1,9}[.,]\\d+)(?:\\D{1,60}?(?<x>-?\\d{1,8})\\D{1,4}?(?<z>-?\\d{1,8}))?)?");

    private static final ChunkPos ORIGIN = new ChunkPos(0, 0);

    /** {@code text} is what follows {@code [Chunky]}. */
    static Optional<ChunkyLine> of(int second, String text) {
        Matcher numbers = NUMBERS.matcher(text);
        if (!numbers.find()) {
            return Optional.empty();
        }
        String rate = numbers.group("rate");
        // The words before the count name the world, in whatever language.
        return Optional.of(new ChunkyLine(
                text.substring(0, numbers.start()).intern(),
                second,
                Long.parseLong(numbers.group("count")),
                rate == null ? Double.NaN : Double.parseDouble(rate.replace(',', '.')),
                numbers.group("x") == null
                        ? ORIGIN
                        : new ChunkPos(Integer.parseInt(numbers.group("x")), Integer.parseInt(numbers.group("z")))));
    }

    boolean endsTask() {
        return Double.isNaN(rate);
    }
}
