package chunklab.reports.jmh;

import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.stats.Series;
import chunklab.reports.text.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Which of one benchmark's contenders is fastest, with all else equal. */
final class Winners {
    private Winners() {}

    /** The fastest, and the runner-up's time over its own. */
    record Race(Measurement first, Measurement second, Ratio lead) {
        /** There must be at least two. */
        static Race of(List<Measurement> contenders) {
            List<Measurement> ranked = contenders.stream()
                    .sorted(Comparator.comparingDouble(Measurement::micros))
                    .toList();
            return new Race(ranked.get(0), ranked.get(1), Ratio.independent(ranked.get(1), ranked.get(0)));
        }

        String words(Function<Measurement, String> name) {
            return lead.detectablyMore()
                    ? name.apply(first) + " is fastest, at " + first.withError() + ": " + Numbers.number(lead.value())
                            + " times as fast as " + name.apply(second) + " (" + Numbers.range(lead.low(), lead.high())
                            + ")"
                    : lead.words(name.apply(first), name.apply(second)) + ", and the best time is " + first.withError();
        }
    }

    /** The parameter whose values are the contenders: the scheduler, or else the only one with names for values. */
    static Optional<String> contenders(List<Measurement> all) {
        List<String> named = all.stream()
                .flatMap(one -> one.params().keySet().stream())
                .distinct()
                .filter(param ->
                        all.stream().map(one -> one.param(param)).distinct().count() > 1)
                .filter(param -> all.stream().anyMatch(one -> !one.param(param).matches("[\\d.]*")))
                .toList();
        return named.contains("scheduler")
                ? Optional.of("scheduler")
                : named.stream().findFirst().filter(param -> named.size() == 1);
    }

    /** The results that differ only in that parameter, wherever there are several. */
    static List<Series> races(String param, List<Measurement> all) {
        return Series.along(param, all).stream()
                .filter(series -> series.members().size() > 1)
                .toList();
    }

    static String sentence(String param, Series series) {
        return series.sentence(Race.of(series.members()).words(one -> param + " " + one.param(param)));
    }
}
