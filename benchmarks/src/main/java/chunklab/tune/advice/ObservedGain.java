package chunklab.tune.advice;

import static chunklab.tune.advice.Wording.rate;
import static chunklab.tune.advice.Wording.times;
import static chunklab.tune.advice.Wording.workers;

import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.SpeedUp;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.ObservedRates;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Says whether a change of the pool helped, by the server's own runs alone. */
final class ObservedGain {
    private ObservedGain() {}

    /**
     * What the newest run gained on the one before it that had another pool. {@code runs} come oldest first. A run that
     * was only typed in has no date, so the smaller pool is then taken to have come first.
     */
    static List<Advice> of(List<ObservedRun> runs) {
        List<Integer> pools =
                runs.stream().filter(ObservedRun::counts).map(ObservedRun::pool).toList();
        Comparator<ObservedRun> byDate = Comparator.comparingInt(run -> pools.lastIndexOf(run.pool()));
        List<ObservedRun> pair = ObservedRates.byPool(runs).values().stream()
                .sorted(byDate.reversed())
                .limit(2)
                .toList();
        if (pair.size() < 2) {
            return List.of();
        }
        Comparator<ObservedRun> order =
                pair.stream().anyMatch(ObservedRun::wasGiven) ? Comparator.comparingInt(ObservedRun::pool) : byDate;
        ObservedRun before = Collections.min(pair, order);
        ObservedRun after = Collections.max(pair, order);
        double gain = after.rate() / before.rate();
        String change = "going from " + before.pool() + " to " + workers(after.pool()) + " took this server from "
                + Numbers.number(before.rate()) + " to " + rate(after.rate());
        String answer;
        if (gain >= Planner.WORTH_A_CHANGE) {
            answer = "It helped: " + change + ", " + times(new SpeedUp(gain, gain, gain)) + ".";
        } else if (1 / gain >= Planner.WORTH_A_CHANGE) {
            answer = "It did harm: " + change + ", " + Numbers.percent(1 - gain) + " slower.";
        } else {
            answer = "It made no clear difference: " + change + ".";
        }
        return List.of(new Advice(
                "observed-gain",
                "Did it help?",
                answer,
                null,
                "Observed. The two runs covered different land, which alone can make some difference.",
                List.of(new Reason(Basis.OBSERVED, "From " + before.source() + " and " + after.source() + ".")),
                "Compare the Rate in Chunky's lines of those two runs."));
    }
}
