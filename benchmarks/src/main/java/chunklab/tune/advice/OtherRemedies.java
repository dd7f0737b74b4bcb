package chunklab.tune.advice;

import static chunklab.tune.advice.Wording.RUN_CHUNKY;
import static chunklab.tune.advice.Wording.times;
import static chunklab.tune.advice.Wording.workers;

import chunklab.generation.Scheduler;
import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.records.SpeedUp;
import chunklab.reports.text.Numbers;
import chunklab.sim.QueueScheduler;
import chunklab.tune.model.Doubt;
import chunklab.tune.model.Limit;
import chunklab.tune.model.Order;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What would speed pregeneration up that is not a setting: other software, more cores, or a faster disk. */
record OtherRemedies(Server server, Forecast forecast, Plan advised, int mostWorkers) {
    record Software(String name, Plan plan) {}

    private record Remedy(String what, SpeedUp gain) {}

    /** What has a better scheduler on these cores, and still runs this server's plugins or mods. */
    Optional<Software> software() {
        boolean lane = advised.scheduler().equals(Scheduler.LANE);
        if (!lane && advised.scheduler() != QueueScheduler.SERIAL) {
            return Optional.empty();
        }
        Optional<Software> other = switch (server.kind().value()) {
            case VANILLA, SINGLEPLAYER ->
                server.version().isAtLeast("1.18")
                        ? Optional.of(with("C2ME, a mod for Fabric and NeoForge", Scheduler.AREA))
                        : Optional.empty();
            case SPIGOT, PAPER -> Optional.of(with("Paper 1.21.9 or later", QueueScheduler.PARALLEL));
            case FOLIA -> Optional.of(with("Folia 1.21.9 or later", QueueScheduler.PARALLEL));
            // These have a switch for it, or else nothing is known that could take their place.
            case MOONRISE, C2ME, HYBRID, UNKNOWN -> Optional.empty();
        };
        return other.filter(one -> forecast.rate(one.plan) >= Planner.WORTH_A_CHANGE * forecast.rate(advised));
    }

    /** Hardware is named only if {@code settingsHelp} is false. A server that lacks memory needs neither. */
    List<Advice> advice(boolean settingsHelp) {
        if (!server.isKnown() || server.ranOutOfMemory()) {
            return List.of();
        }
        List<Remedy> remedies = Stream.concat(
                        software().stream()
                                .map(one -> new Remedy(
                                        "With " + workers(one.plan.workers()) + " of " + one.name,
                                        forecast.gain(advised, one.plan))),
                        settingsHelp ? Stream.of() : Stream.of(hardware()))
                // These cost money or work, so one that may gain nothing is not worth a line.
                .filter(remedy -> remedy.gain.low() >= Planner.WORTH_A_CHANGE)
                .toList();
        if (remedies.isEmpty()) {
            return List.of();
        }
        Remedy first = remedies.get(0);
        return List.of(new Advice(
                "other-remedy",
                "What else would help",
                first.what + ", pregeneration would be " + times(first.gain) + " as any setting makes it.",
                null,
                "Simulated, with each step costing what it does now."
                        + (advised.scheduler() == QueueScheduler.SERIAL
                                ? " That this server places features one at a time was read in its source, and not seen in a run."
                                : ""),
                remedies.stream()
                        .map(remedy -> new Reason(Basis.SIMULATED, remedy.what + ": " + times(remedy.gain) + "."))
                        .toList(),
                "Try it on a copy of the world: " + RUN_CHUNKY + "."));
    }

    private Software with(String name, Scheduler.Factory scheduler) {
        Plan plan = advised.with(scheduler).withInFlight(Math.max(advised.inFlight(), Order.CHUNKY_IN_FLIGHT));
        return new Software(name, forecast.enough(plan, mostWorkers));
    }

    private Remedy hardware() {
        Forecast.Estimate now = forecast.of(advised);
        if (now.limit() == Limit.SAVING) {
            Forecast.Estimate free = forecast.generation(advised);
            return new Remedy(
                    "On a disk that keeps up",
                    new SpeedUp(free.rate() / now.rate(), free.low() / now.low(), free.high() / now.high()));
        }
        int cores = forecast.cores().count();
        // Both sides are unmeasured, so that what these cores lose to SMT is not counted as a gain.
        Forecast same = forecast.with(Cores.unmeasured(cores));
        Forecast larger = forecast.with(Cores.unmeasured(2 * cores));
        Plan plan = larger.enough(advised, Math.min(mostWorkers + cores, 2 * cores - 1));
        Plan before = advised.withWorkers(Math.min(advised.workers(), cores));
        double expected = larger.rate(plan) / same.rate(advised);
        Doubt doubt = Doubt.about(larger.gain(before, plan));

        return new Remedy(
                "With " + Numbers.count(2L * cores, "such core") + " and " + workers(plan.workers()),
                new SpeedUp(expected, doubt.least(expected), doubt.most(expected)));
    }
}
