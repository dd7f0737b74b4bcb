package chunklab.tune.advice;

import chunklab.reports.records.Advice;
import chunklab.reports.records.SpeedUp;
import chunklab.reports.text.Numbers;
import chunklab.reports.text.Ranges;
import java.util.List;
import java.util.Objects;

/** The phrases that several pieces of advice share. */
final class Wording {
    static final String RUN_CHUNKY = "run Chunky over new land for five minutes, and run tune again";

    private Wording() {}

    static String rate(double chunksPerSecond) {
        return Numbers.number(chunksPerSecond) + " chunks a second";
    }

    static String workers(int count) {
        return Numbers.count(count, "worker");
    }

    static String rate(Forecast.Estimate estimate) {
        return range(estimate) + " chunks a second";
    }

    static String range(Forecast.Estimate estimate) {
        return Ranges.of(estimate.low(), estimate.high());
    }

    static String times(SpeedUp gain) {
        return gain.words() + " times as fast";
    }

    /** One for each line that must change, or else one with no line. */
    static List<Advice> advice(
            String id,
            String topic,
            String answer,
            List<Advice.Change> changes,
            String confidence,
            List<Advice.Reason> reasons,
            String check) {
        List<Advice> each = changes.stream()
                .filter(change -> !Objects.equals(change.from(), change.to()))
                .map(change -> new Advice(id, topic, answer, change, confidence, reasons, check))
                .toList();
        String restart = changes.isEmpty() ? "" : " That is set already, and waits for a restart.";
        return each.isEmpty()
                ? List.of(new Advice(id, topic, answer + restart, null, confidence, reasons, check))
                : each;
    }
}
