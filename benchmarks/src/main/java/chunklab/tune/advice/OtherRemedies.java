package chunklab.tune.advice;

import static chunklab.tune.advice.Wording.RUN_CHUNKY;
import static chunklab.tune.advice.Wording.rate;
import static chunklab.tune.advice.Wording.times;
import static chunklab.tune.advice.Wording.workers;

import chunklab.generation.Scheduler;
import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.text.Numbers;
import chunklab.tune.model.Limit;
import chunklab.tune.model.Order;
import chunklab.tune.model.QueueScheduler;
import chunklab.tune.server.Server;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What would help that is not a setting: other software, more cores, or a faster disk. */
record OtherRemedies(Server server, Forecast forecast, Plan advised, int mostWorkers) {
    private record Remedy(String what, double rate) {}

    /** The scheduler that would do better than this server's own. */
    Optional<Plan> otherScheduler() {
        Plan other = advised.withInFlight(Math.max(advised.inFlight(), Order.CHUNKY_IN_FLIGHT));
        boolean lane = advised.scheduler().equals(Scheduler.LANE);
        if (!lane && !(advised.scheduler() instanceof QueueScheduler.Serial)) {
            return Optional.empty();
        }
        // C2ME is a mod, and no use to a server that needs its plug-ins.
        return Optional.of(
                other.with(lane && !server.kind().value().runsPlugins() ? Scheduler.AREA : QueueScheduler.PARALLEL));
    }

    /** Paper is no way forward for a server that needs Folia's tick threads. */
    String softwareWith(Scheduler.Factory scheduler) {
        return scheduler.equals(Scheduler.AREA)
                ? "C2ME"
                : (server.tickThreads().value() > 0 ? "Folia" : "Paper") + " 1.21.9 or later";
    }

    /** Hardware is named only if {@code settingsHelp} is false. */
    List<Advice> advice(boolean settingsHelp) {
        double base = forecast.rate(advised);
        List<Remedy> remedies = Stream.concat(software(), settingsHelp ? Stream.of() : Stream.of(hardware()))
                .filter(remedy -> remedy.rate >= Planner.WORTH_A_CHANGE * base)
                .toList();
        if (remedies.isEmpty()) {
            return List.of();
        }
        Remedy first = remedies.get(0);
        return List.of(new Advice(
                "other-remedy",
                settingsHelp ? "What else would help" : "What would help",
                first.what + " would make a simulated " + rate(first.rate) + ", " + times(first.rate / base)
                        + (settingsHelp ? " again." : "."),
                null,
                "Simulated, with each step costing what it does now."
                        + (advised.scheduler() instanceof QueueScheduler.Serial
                                ? " That this server places features one at a time was read in its source, and not seen in a run."
                                : ""),
                remedies.stream()
                        .map(remedy -> new Reason(Basis.SIMULATED, remedy.what + ": " + rate(remedy.rate) + "."))
                        .toList(),
                "Try it on a copy of the world: " + RUN_CHUNKY + "."));
    }

    private Stream<Remedy> software() {
        return otherScheduler().stream()
                .flatMap(plan -> Stream.of(plan, plan.with(QueueScheduler.PARALLEL)))
                .distinct()
                .map(plan -> best(forecast, plan, mostWorkers))
                .map(plan -> new Remedy(
                        "The parallel scheduler of " + softwareWith(plan.scheduler()) + ", with "
                                + workers(plan.workers()) + " on these cores,",
                        forecast.rate(plan)));
    }

    private Remedy hardware() {
        if (forecast.of(advised).limit() == Limit.SAVING) {
            return new Remedy(
                    "A disk that keeps up", forecast.generation(advised).rate());
        }
        int cores = forecast.cores().count();
        Forecast larger = forecast.with(Cores.unmeasured(2 * cores));
        // Against the same cores unmeasured, so that what these lose to SMT is not counted as a gain.
        Forecast same = forecast.with(Cores.unmeasured(cores));
        Plan plan = best(larger, advised, Math.min(mostWorkers + cores, 2 * cores - 1));
        return new Remedy(
                "A machine with " + Numbers.count(2L * cores, "such core") + ", and " + workers(plan.workers()) + ",",
                forecast.rate(advised) * larger.rate(plan) / same.rate(advised));
    }

    private static Plan best(Forecast forecast, Plan plan, int mostWorkers) {
        return IntStream.rangeClosed(1, mostWorkers)
                .mapToObj(plan::withWorkers)
                .max(Comparator.comparingDouble(forecast::rate))
                .orElseThrow();
    }
}
