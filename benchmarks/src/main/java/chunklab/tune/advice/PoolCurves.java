package chunklab.tune.advice;

import static chunklab.tune.advice.Wording.workers;

import chunklab.reports.records.Outlook;
import chunklab.reports.records.Scaling;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The forecast by pool size: as the server is, with the advice, and with other software.
 *
 * @param mostWorkers that the cores have room for
 */
record PoolCurves(Forecast forecast, Plan advised, int mostWorkers, Optional<OtherRemedies.Software> software) {
    List<Outlook.Curve> all() {
        Plan present = forecast.present();
        List<Outlook.Curve> curves = new ArrayList<>(List.of(named("As it is set up now", present)));
        // A change that gains nothing, such as one for safety, would only draw the same curve again.
        if (forecast.rate(advised) >= Planner.WORTH_A_CHANGE * forecast.rate(present.withWorkers(advised.workers()))) {
            curves.add(named("With the advice", advised));
        }
        software.ifPresent(other -> curves.add(named("With " + other.name(), other.plan())));
        return curves;
    }

    /** The server's own curve as it is set up now, and that of the scheduler that would do better. */
    List<Scaling.Point> points() {
        return Stream.concat(Stream.of(forecast.present()), software.map(OtherRemedies.Software::plan).stream())
                .flatMap(plan -> curve(plan).stream())
                .toList();
    }

    Scaling.Point pointAt(Plan plan) {
        Forecast.Estimate at = forecast.of(plan);
        return new Scaling.Point(
                plan.scheduler().id(),
                plan.workers(),
                at.rate(),
                at.low(),
                at.high(),
                at.busyWorkers(),
                at.limit().words);
    }

    /** By the rule that the advice follows, so that the two agree. */
    private Outlook.Curve named(String name, Plan plan) {
        Plan enough = forecast.enough(plan, mostWorkers);
        return new Outlook.Curve(
                name,
                curve(plan),
                enough.workers() == mostWorkers
                        ? "the best pool has " + workers(mostWorkers) + ", the most that these cores have room for."
                        : workers(enough.workers()) + (enough.workers() == 1 ? " comes" : " come") + " within "
                                + Numbers.percent(Knee.WITHIN) + " of the best that these cores have room for."
                                + " The limit is then the "
                                + forecast.of(enough).limit().words + ".");
    }

    private List<Scaling.Point> curve(Plan plan) {
        return Stream.of(
                        IntStream.of(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
                                .filter(workers -> workers <= Math.max(2, mostWorkers)),
                        IntStream.of(mostWorkers, forecast.present().workers(), advised.workers()),
                        forecast.observed().keySet().stream().mapToInt(Integer::intValue))
                .flatMapToInt(pools -> pools)
                .distinct()
                .sorted()
                .mapToObj(workers -> pointAt(plan.withWorkers(workers)))
                .toList();
    }
}
