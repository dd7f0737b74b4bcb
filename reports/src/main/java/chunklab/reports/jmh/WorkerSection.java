package chunklab.reports.jmh;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.stats.Series;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a benchmark with a {@code workers} parameter scales, as JMH measured it. */
final class WorkerSection {
    private static final String WORKERS = "workers";
    private static final double GAIN_TOO_LARGE_TO_MISS = 1.25;

    private WorkerSection() {}

    /** Whether these results of one benchmark have pool sizes to compare. */
    static boolean fits(List<Measurement> all) {
        return all.stream().allMatch(one -> one.param(WORKERS).matches("[1-9]\\d{0,5}") && one.micros() > 0)
                && all.stream().map(WorkerSection::workers).distinct().count() > 1;
    }

    static Section of(String benchmark, List<Measurement> all) {
        List<Series> series = Series.along(
                WORKERS,
                all.stream()
                        .sorted(Comparator.comparingInt(WorkerSection::workers))
                        .toList());
        boolean squares = all.stream().allMatch(WorkerSection::isSquare);
        String unit = squares ? "chunks a second" : "operations a second";
        List<Figure.Curve> curves = new ArrayList<>();
        List<List<Object>> rows = new ArrayList<>();
        for (Series one : series) {
            String name = one.label().isEmpty() ? benchmark : one.label();
            // Drawn as tune's curves are, as a line in a band, since bare points of several series look alike.
            curves.add(new Figure.Curve(
                    name,
                    false,
                    curves.size(),
                    one.members().stream().map(WorkerSection::point).toList()));
            one.members().forEach(pool -> rows.add(row(name, pool, one.members().get(0))));
        }
        List<String> notes = new ArrayList<>(
                List.of(
                        "Bands and brackets are 95% intervals, which more forks (-f) narrow. A gain counts only if its interval leaves out 1."));
        if (squares) {
            notes.add("These are real threads, but the sample generator's steps, which do not cost what the game's do."
                    + " For a server's own pool, run tune.");
        }
        return new Section(
                "Where do more workers stop helping " + benchmark + "?",
                Stream.concat(winners(all), series.stream().map(one -> one.sentence(levelling(one.members()))))
                        .collect(Collectors.joining("\n")),
                List.of(Basis.MEASURED),
                List.of(new Figure.Curves(benchmark, WORKERS, unit, curves)),
                List.of(Section.Table.of(
                        rows,
                        row -> row,
                        "",
                        "Workers",
                        squares ? "Chunks a second" : "Operations a second",
                        "Times as fast as the fewest",
                        "Time for one operation")),
                notes);
    }

    /** With the largest pool, and with any smaller one at which another contender is detectably the fastest. */
    private static Stream<String> winners(List<Measurement> all) {
        List<Measurement> largestFirst = all.stream()
                .sorted(Comparator.comparingInt(WorkerSection::workers).reversed())
                .toList();
        return Winners.contenders(all).stream().flatMap(param -> {
            List<Series> races = Winners.races(param, largestFirst);
            Set<String> named = new HashSet<>();
            List<String> sentences = new ArrayList<>();
            for (Series series : races) {
                Winners.Race race = Winners.Race.of(series.members());
                boolean isNews =
                        race.lead().detectablyMore() && named.add(race.first().param(param));
                if (isNews
                        || workers(race.first())
                                == workers(races.get(0).members().get(0))) {
                    sentences.add(Winners.sentence(param, series));
                }
            }
            return sentences.stream();
        });
    }

    /** {@code pools} go from the fewest workers to the most. */
    private static String levelling(List<Measurement> pools) {
        Measurement fewest = pools.get(0);
        Measurement most = pools.get(pools.size() - 1);
        if (workers(fewest) == workers(most)) {
            return "only a pool of " + workers(most) + " was run";
        }
        if (!pools.stream().allMatch(Measurement::hasInterval)) {
            return "a pool of " + workers(Collections.min(pools, Comparator.comparingDouble(Measurement::micros)))
                    + " was fastest, but a single timing cannot tell that from noise";
        }
        Measurement enough = pools.stream()
                .filter(pool -> pools.stream()
                        .noneMatch(other -> Ratio.independent(pool, other).detectablyMore()))
                .findFirst()
                .orElseThrow();
        if (workers(enough) == workers(most)) {
            return "it is still gaining at " + workers(most) + " workers, the most that were run: "
                    + against(enough, fewest);
        }
        Map<Boolean, List<Measurement>> larger = pools.stream()
                .filter(pool -> workers(pool) > workers(enough))
                .collect(Collectors.partitioningBy(
                        pool -> Ratio.independent(enough, pool).detectablyLess()));
        Optional<String> loss = larger.getOrDefault(true, List.of()).stream()
                .max(Comparator.comparingDouble(Measurement::micros))
                .map(slowest -> "more workers make it slower: " + against(slowest, enough));
        // Of the other larger pools, the one that might be gaining the most without its showing.
        Optional<String> level = larger.getOrDefault(false, List.of()).stream()
                .max(Comparator.comparingDouble(
                        pool -> Ratio.independent(enough, pool).high()))
                .map(rival -> (Ratio.independent(enough, rival).high() > GAIN_TOO_LARGE_TO_MISS
                                ? "the run is too noisy to show whether there is a gain past "
                                : "there is no detectable gain past ")
                        + Numbers.count(workers(enough), "worker") + ": " + against(rival, enough));
        return Stream.of(loss, level, Optional.of(against(enough, fewest)).filter(gain -> !enough.equals(fewest)))
                .flatMap(Optional::stream)
                .collect(Collectors.joining("; "));
    }

    private static String against(Measurement more, Measurement fewer) {
        Ratio gain = Ratio.independent(fewer, more);
        return workers(more) + " workers run at " + Numbers.number(gain.value()) + " times the rate of "
                + Numbers.count(workers(fewer), "worker") + " (" + Numbers.range(gain.low(), gain.high()) + ")";
    }

    private static List<Object> row(String name, Measurement pool, Measurement fewest) {
        return List.of(
                name,
                workers(pool),
                Numbers.number(point(pool).y()),
                Section.Cell.unbroken(
                        pool.equals(fewest)
                                ? ""
                                : Ratio.independent(fewest, pool).withRange()),
                BenchmarksPage.time(pool));
    }

    /** The rate gets the time's relative error, since an interval that reaches no time has no finite rate. */
    private static Figure.Point point(Measurement pool) {
        double rate = pool.perSecond() * (isSquare(pool) ? Math.pow(Integer.parseInt(pool.param("side")), 2) : 1);
        double error = pool.hasInterval() ? rate * (pool.high() / pool.micros() - 1) : 0;
        return new Figure.Point(workers(pool), rate, Math.max(0, rate - error), rate + error);
    }

    private static boolean isSquare(Measurement one) {
        return one.benchmark().equals("Generation.square") && one.param("side").matches("\\d{1,6}");
    }

    private static int workers(Measurement one) {
        return Integer.parseInt(one.param(WORKERS));
    }
}
