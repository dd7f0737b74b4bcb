package chunklab.tune.logs;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/**
 * The lines of one task, and the steady rate that they show.
 *
 * <p>Chunky gives two figures, and skipping inflates both. Its count includes every chunk that it passed over, and its
 * rate includes those that it found on disk. Nothing makes either too low. So the start is dropped, as are stretches
 * far faster than the rest, and where the two figures still disagree the lower is taken.
 */
final class ChunkyTask {
    /** Chunky's rate is a mean over this long, and until then it can be thirty times too high. */
    private static final int SETTLING_SECONDS = 30;

    private static final int FEWEST_SECONDS = 10;
    private static final int FEWEST_STEPS = 2;

    /** Land differs by less than this factor, so a stretch that is faster by more was skipped. */
    private static final double SKIPPING = 2;

    private static final double AGREEMENT = 1.2;

    /** From one line to the next. */
    private record Step(int seconds, long processed, double rate, boolean alone) {}

    private final String log;
    private final List<Step> steps = new ArrayList<>();
    private ChunkyLine last;

    ChunkyTask(String log, ChunkyLine first) {
        this.log = log;
        this.last = first;
    }

    /** A count that falls is a new task's. */
    boolean goesOnWith(ChunkyLine line) {
        return line.processed() >= last.processed();
    }

    /** {@code previous} is the line before this one, of any task. */
    void add(ChunkyLine line, ChunkyLine previous) {
        steps.add(new Step(
                line.secondsSince(last), line.processed() - last.processed(), line.rate(), previous.equals(last)));
        last = line;
    }

    Pregeneration under(Startup startup, boolean sinceLastStart) {
        List<Step> settled = settled();
        // Chunky works outwards, so what exists already comes first, and the end is the likeliest to be new land.
        double slow = Math.min(
                percentile(25, settled, Step::rate),
                median(settled.subList(settled.size() * 7 / 8, settled.size()), Step::rate));
        List<Step> steady =
                settled.stream().filter(step -> step.rate <= SKIPPING * slow).toList();
        int seconds = steady.stream().mapToInt(Step::seconds).sum();
        double reported = median(steady, Step::rate);
        double counted = steady.stream().mapToDouble(Step::processed).sum() / seconds;
        double rate = reported > AGREEMENT * counted ? counted : reported;
        return new Pregeneration(
                log,
                startup,
                sinceLastStart,
                Pregeneration.Dimension.namedIn(last.world()),
                seconds >= FEWEST_SECONDS && steady.size() >= FEWEST_STEPS && rate > 0
                        ? OptionalDouble.of(rate)
                        : OptionalDouble.empty(),
                seconds,
                counted > AGREEMENT * reported || AGREEMENT * steady.size() < settled.size(),
                2 * steady.stream().filter(Step::alone).count() >= steady.size());
    }

    /** Without pauses, and without the time after the start and each pause; of a short task, without its first half. */
    private List<Step> settled() {
        double pause = Math.max(SETTLING_SECONDS, 5 * median(steps, Step::seconds));
        int settling = Math.min(
                SETTLING_SECONDS, steps.stream().mapToInt(Step::seconds).sum() / 2);
        List<Step> settled = new ArrayList<>();
        int running = 0;
        for (Step step : steps) {
            running = step.seconds > pause ? 0 : running + step.seconds;
            if (running > settling) {
                settled.add(step);
            }
        }
        return settled;
    }

    private static double median(List<Step> steps, ToDoubleFunction<Step> value) {
        return percentile(50, steps, value);
    }

    /** NaN if there are none. */
    private static double percentile(int percent, List<Step> steps, ToDoubleFunction<Step> value) {
        return new Percentile(percent)
                .evaluate(steps.stream().mapToDouble(value).toArray());
    }
}
