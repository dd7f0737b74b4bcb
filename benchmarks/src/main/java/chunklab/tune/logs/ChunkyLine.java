package chunklab.tune.logs;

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
 */
record ChunkyLine(String world, int second, long processed, double rate) {
    /** Chunky translates the words, so a line is known by its numbers: count, percentage, a time, and then the rate. */
    private static final Pattern NUMBERS = Pattern.compile(
            "(?<![\\d.,])(\\d{1,15})\\D{0,40}[(（]%?\\d{1,3}[.,]\\d+ ?%?[)）]\\D{0,60}\\d+:\\d\\d:\\d\\d(?:\\D{0,60}(\\d{1,9}[.,]\\d+))?");

    /** {@code text} is what follows {@code [Chunky]}. */
    static Optional<ChunkyLine> of(int second, String text) {
        Matcher numbers = NUMBERS.matcher(text);
        if (!numbers.find()) {
            return Optional.empty();
        }
        String rate = numbers.group(2);
        // The words before the count name the world, in whatever language.
        return Optional.of(new ChunkyLine(
                text.substring(0, numbers.start()).intern(),
                second,
                Long.parseLong(numbers.group(1)),
                rate == null ? Double.NaN : Double.parseDouble(rate.replace(',', '.'))));
    }

    boolean endsTask() {
        return Double.isNaN(rate);
    }

    /** Lines carry no date, so midnight may lie between. */
    int secondsSince(ChunkyLine earlier) {
        return Math.floorMod(second - earlier.second, 24 * 60 * 60);
    }
}
