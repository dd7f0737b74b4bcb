package chunklab.tune.advice;

import static chunklab.tune.advice.Wording.RUN_CHUNKY;
import static chunklab.tune.advice.Wording.rate;
import static chunklab.tune.advice.Wording.times;
import static chunklab.tune.advice.Wording.workers;

import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.text.Numbers;
import chunklab.tune.advice.Forecast.Estimate;
import chunklab.tune.model.Growth;
import chunklab.tune.model.Limit;
import chunklab.tune.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Words for the pool to pregenerate with: what the whole plan gains, why, and how to see that it did. */
record PoolAdvice(Server server, Forecast forecast, Planner planner, Plan advised) {
    boolean gains() {
        return !advised.equals(present().savingAs(advised))
                || forecast.rate(advised) >= Planner.WORTH_A_CHANGE * forecast.rate(present());
    }

    List<Advice> advice() {
        return Wording.advice(
                "pregeneration-workers",
                "Workers for pregeneration",
                gains() ? change() : noChange(),
                server.workers().to(advised.workers()),
                confidence(),
                reasons(),
                check());
    }

    private String change() {
        boolean poolAlone = forecast.rate(present().withWorkers(advised.workers())) >= forecast.rate(advised);
        Estimate after = forecast.of(advised);
        boolean crowdsPlay = advised.workers() > present().workers() && planner.crowdsPlay(advised);
        return (server.ranOutOfMemory() ? "Mend the want of memory first. " : "")
                + (advised.workers() == present().workers() ? "Keep " : "Use ") + workers(advised.workers())
                + (poolAlone ? " to pregenerate" : " to pregenerate, with the other changes")
                + ": expect " + times(forecast.gain(present(), advised))
                + (forecast.isOfOrdinaryServers()
                        ? "."
                        : ". That is " + rate(after) + ", where it makes " + Wording.range(forecast.of(present()))
                                + " now.")
                + (crowdsPlay ? " Lower it again for play, when the ticks need those cores." : "");
    }

    private String noChange() {
        Estimate now = forecast.of(present());
        String made = rate(now) + " with " + workers(present().workers());
        if (!server.isKnown()) {
            return "The server is unknown, so no setting is given. Vanilla would pregenerate " + made + ".";
        } else if (server.ranOutOfMemory()) {
            return "Mend the want of memory first. With enough of it, expect to pregenerate " + made + ".";
        }
        return "No change of settings would speed pregeneration up: expect " + made + ". The limit is the " + limit(now)
                + ".";
    }

    private String limit(Estimate estimate) {
        boolean noRoom = estimate.limit() == Limit.WORKERS && present().workers() >= planner.mostWorkersToPregenerate();
        return noRoom && server.tickThreads().value() > 0
                ? "room beside " + Numbers.count(server.tickThreads().value(), "tick thread")
                : estimate.limit().words;
    }

    private List<Reason> reasons() {
        List<Reason> reasons = new ArrayList<>(List.of(new Reason(Basis.SIMULATED, whyThisPool())));
        if (!forecast.observed().isEmpty()) {
            reasons.add(new Reason(
                    Basis.OBSERVED,
                    forecast.observed().values().stream()
                            .map(run -> rate(run.rate()) + " with " + workers(run.pool()))
                            .collect(Collectors.joining(", and ", "This server made ", "."))));
        } else if (forecast.isOfOrdinaryServers()) {
            reasons.add(
                    new Reason(
                            Basis.ASSUMED,
                            OrdinaryServers.COUNT + " ordinary servers made "
                                    + Numbers.range(OrdinaryServers.SLOWEST, OrdinaryServers.FASTEST)
                                    + " chunks a second for each worker. A fast machine of its own can make more, and many mods less."));
        }
        reasons.add(
                forecast.cores()
                        .measured()
                        .map(text -> new Reason(Basis.MEASURED, text))
                        .orElse(
                                new Reason(
                                        Basis.ASSUMED,
                                        "The server has more cores than this machine, so each is taken to be a whole one. With SMT or slow cores it gains less.")));
        reasons.add(new Reason(
                Basis.ASSUMED,
                "The collector and the like add " + Numbers.percent(Growth.OVERHEAD) + " to what workers use."));
        return reasons;
    }

    private String whyThisPool() {
        int cores = forecast.cores().count();
        int most = planner.mostWorkersToPregenerate();
        String room = Numbers.count(cores, "core") + (cores == 1 ? " has" : " have") + " room for " + workers(most)
                + (server.tickThreads().value() > 0
                        ? ", so that with the tick threads and the rest, 80% are in use. "
                        : most < cores ? ", beside the server thread. " : ". ");
        if (advised.workers() == present().workers()) {
            return room + "No pool that this server can be given is " + Numbers.percent(Planner.WORTH_A_CHANGE - 1)
                    + " faster than its own.";
        }
        return room + "The smallest pool that comes within " + Numbers.percent(Knee.WITHIN) + " of the best has "
                + advised.workers() + ". The limit is then the "
                + forecast.of(advised).limit().words + ".";
    }

    String confidence() {
        if (forecast.wasObserved(advised)) {
            return "Observed on this server.";
        } else if (forecast.isOfOrdinaryServers()) {
            return "Simulated. With no Chunky run of this server to go by, rates and hours are those of ordinary servers.";
        }
        return "Simulated, and scaled to this server's own "
                + (forecast.observed().isEmpty() ? "costs." : "runs.");
    }

    String check() {
        String restart = "Restart, "
                + commandAfterStart().map(command -> "enter " + command + ", ").orElse("");
        if (!forecast.observed().isEmpty()) {
            return (gains() ? restart : "At any time, ") + RUN_CHUNKY + ". Chunky's Rate should be "
                    + Wording.range(forecast.of(advised)) + ".";
        }
        return gains()
                ? "Run Chunky over new land for five minutes before the change and after it, and run tune again."
                : "For this server's own figures, " + RUN_CHUNKY + ".";
    }

    private Optional<String> commandAfterStart() {
        return server.schedulerCommand()
                .filter(command -> !advised.scheduler().equals(present().scheduler()));
    }

    private Plan present() {
        return forecast.present();
    }
}
