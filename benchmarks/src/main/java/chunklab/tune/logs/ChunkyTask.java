package chunklab.tune.logs;

import chunklab.grid.ChunkPos;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The lines of one task, cut into stretches of half a minute.
 *
 * <p>The evidence is the count of chunks by the clock. But the count also takes in what Chunky passed over, so a
 * stretch loses what is plainly that: leaps of the count, and whatever exceeds Chunky's own rate, which leaves out
 * chunks beyond the task's shape.
 */
final class ChunkyTask {
    /** Chunky's own rate is a mean over this long, so the last line of a stretch speaks of just that stretch. */
    private static final int STRETCH_SECONDS = 30;

    /** Twice what Chunky keeps in flight. So many can finish together without any being skipped. */
    private static final int BURST_CHUNKS = 100;

    private static final double LEAP = 4;
    private static final double AGREEMENT = 1.1;
    private static final double LAST_DIGIT = 0.1;

    /** No server lives through so long a stall: its machine was asleep. */
    private static final int ASLEEP_SECONDS = 3600;

    /** From one line to the next. {@code rate} is Chunky's own, or infinite while its mean still has a silence in it. */
    record Step(int seconds, long chunks, double rate, ChunkPos current, boolean alone) {}

    private final String log;
    private final ChunkyLine first;
    private final List<Step> steps = new ArrayList<>();
    private ChunkyLine last;
    private boolean paused;
    private int sinceSilence = STRETCH_SECONDS;

    ChunkyTask(String log, ChunkyLine first) {
        this.log = log;
        this.first = first;
        this.last = first;
    }

    String world() {
        return first.world();
    }

    /** A count that falls is a new task's. */
    boolean goesOnWith(ChunkyLine line) {
        return line.processed() >= last.processed();
    }

    /** The time until the next line does not count. Any other silence does: the server stood still. */
    void pause() {
        paused = true;
    }

    /** {@code previous} is the line before this one, of any task. */
    void add(ChunkyLine line, ChunkyLine previous) {
        int seconds = LogLine.secondsBetween(last.second(), line.second());
        boolean breaksOff = seconds > STRETCH_SECONDS
                && (steps.isEmpty() || steps.get(steps.size() - 1).seconds <= STRETCH_SECONDS);
        sinceSilence = breaksOff ? 0 : sinceSilence + seconds;
        if (!paused && seconds < ASLEEP_SECONDS) {
            double rate = sinceSilence < STRETCH_SECONDS ? Double.POSITIVE_INFINITY : line.rate();
            steps.add(new Step(
                    seconds, line.processed() - last.processed(), rate, line.current(), previous.equals(last)));
        }
        paused = false;
        last = line;
    }

    /** {@code land} is this world's, as the tasks before this one left it. */
    Pregeneration under(Startup startup, boolean sinceLastStart, CoveredLand land) {
        land.begin(first.processed(), last.processed());
        List<Stretch> stretches = new ArrayList<>();
        int settledSeconds = 0;
        long counted = 0;
        List<List<Step>> parts = parts();
        List<Stretch> all = parts.stream().map(ChunkyTask::stretchOf).toList();
        // Where it was far faster than usual, this task was itself passing over land that existed.
        double usual = Stretch.typical(all, Stretch::pace, Stretch::seconds);

        for (int index = 0; index < parts.size(); index++) {
            List<Step> part = parts.get(index);
            Stretch stretch = all.get(index);
            boolean newLand = land.cover(
                    part,
                    stretch.pace(),
                    stretch.pace() > LEAP * usual ? usual : stretch.pace(),
                    startup.workers().orElse(1));
            // The first has the chunks around the spawn, and a JVM that is still cold.
            if (index > 0) {
                settledSeconds += seconds(part);
                counted += part.stream().mapToLong(Step::chunks).sum();
                if (newLand && stretch.seconds() > 0) {
                    stretches.add(stretch);
                }
            }
        }
        return new Pregeneration(
                log,
                startup,
                sinceLastStart,
                Pregeneration.Dimension.namedIn(world()),
                new Stretch((double) counted, settledSeconds),
                stretches,
                2 * steps.stream().filter(Step::alone).count() >= steps.size());
    }

    /** A silence is a part by itself. A short task is cut in halves, and what is left over at the end goes to the last part. */
    private List<List<Step>> parts() {
        int left = seconds(steps);
        int length = Math.max(1, Math.min(STRETCH_SECONDS, left / 2));
        List<List<Step>> parts = new ArrayList<>();
        for (int from = 0, to = 1, seconds = 0; to <= steps.size(); to++) {
            seconds += steps.get(to - 1).seconds;
            left -= steps.get(to - 1).seconds;
            if (to == steps.size()
                    || steps.get(to).seconds > STRETCH_SECONDS
                    || (seconds >= length && 2 * left >= length)) {
                parts.add(steps.subList(from, to));
                from = to;
                seconds = 0;
            }
        }
        return parts;
    }

    private static Stretch stretchOf(List<Step> part) {
        double usual = median(part, step -> (double) step.chunks / Math.max(1, step.seconds));
        Stretch counted = Stretch.sum(part.stream()
                .filter(step -> step.chunks <= BURST_CHUNKS + LEAP * usual * step.seconds)
                .map(step -> new Stretch((double) step.chunks, step.seconds))
                .toList());
        double reported = Math.max(part.get(part.size() - 1).rate, median(part, Step::rate));
        return counted.pace() > AGREEMENT * reported + LAST_DIGIT
                ? new Stretch(reported * counted.seconds(), reported > 0 ? counted.seconds() : 0)
                : counted;
    }

    private static int seconds(List<Step> steps) {
        return steps.stream().mapToInt(Step::seconds).sum();
    }

    private static double median(List<Step> steps, ToDoubleFunction<Step> value) {
        return Stretch.typical(steps, value, step -> 1);
    }
}
