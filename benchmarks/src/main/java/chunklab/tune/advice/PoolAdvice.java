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
import chunklab.tune.model.Limit;
import chunklab.tune.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Words for the plan to pregenerate with: what it gains, and each setting of generation that it changes. */
record PoolAdvice(Server server, Forecast forecast, Planner planner, Plan advised) {
    private Plan present() {
        return forecast.present();
    }

    boolean gains() {
        return !advised.equals(present().savingAs(advised))
                || forecast.rate(advised) >= Planner.WORTH_A_CHANGE * forecast.rate(present());
    }

    List<Advice> all() {
        List<Advice> all = new ArrayList<>(pool());
        if (!advised.scheduler().equals(present().scheduler())) {
            all.addAll(
                    also(
                            "parallel-generation",
                            "Features side by side",
                            "Let features run side by side",
                            advised.with(present().scheduler()),
                            server.scheduler().to(advised.scheduler()),
                            "Mods whose features are not safe on several threads can fail with it, so try it on a copy first."));
        }
        if (advised.inFlight() != present().inFlight()) {
            all.addAll(also(
                    "chunky-in-flight",
                    "Chunky's requests",
                    "Let Chunky keep " + advised.inFlight() + " requests in flight",
                    advised.withInFlight(present().inFlight()),
                    server.inFlight().to(advised.inFlight()),
                    "Each request keeps its neighbours in memory, so the heap fills further."));
        }
        if (advised.ioThreads() != present().ioThreads()) {
            all.addAll(also(
                    "io-threads",
                    "IO threads",
                    "Use " + advised.ioThreads() + " IO threads",
                    advised.withIoThreads(present().ioThreads()),
                    server.ioThreads().to(advised.ioThreads()),
                    "The threads share one disk, so four are taken to do twice the work of one."));
        }
        server.heap().ifPresent(heap -> all.addAll(heap(heap)));
        return all;
    }

    /** A small heap is often why the pool is small, so one that is not known is not taken to be enough. */
    private List<Advice> heap(Server.Heap heap) {
        double needed = heap.neededFor(advised.workers());
        if (advised.workers() <= present().workers()
                || heap.gibibytes().filter(size -> size.value() >= needed).isPresent()) {
            return List.of();
        }
        return Wording.advice(
                "heap",
                "Heap",
                "Give those workers at least " + Numbers.number(needed)
                        + " GiB of heap. If the machine lacks that, leave the pool alone.",
                heap.gibibytes().map(size -> size.to(needed)).orElse(List.of()),
                "By this server's own rule for its default pool.",
                List.of(new Reason(
                        Basis.ASSUMED,
                        "Each worker wants " + Numbers.number(heap.perWorker())
                                + " GiB, and the rest of the server half a GiB.")),
                check());
    }

    private List<Advice> pool() {
        Estimate now = forecast.of(present());
        Estimate after = forecast.of(advised);
        String answer;
        if (gains()) {
            boolean poolAlone = forecast.rate(present().withWorkers(advised.workers())) >= after.rate();
            answer = (advised.workers() == present().workers() ? "Keep " : "Use ") + workers(advised.workers())
                    + (poolAlone ? " to pregenerate: " : " to pregenerate, with the changes below: ")
                    + times(after.rate() / now.rate()) + ", from " + Numbers.number(now.rate()) + " to "
                    + rate(after.rate())
                    + (after.high() >= Planner.WORTH_A_CHANGE * after.rate()
                            ? ", and perhaps " + Numbers.number(after.high())
                            : "")
                    + ".";
        } else {
            answer = (server.isKnown()
                            ? "No setting helps: "
                            : "The server is unknown, so no setting is given. Vanilla would make ")
                    + rate(now.rate()) + " with " + workers(present().workers()) + ", and the limit is the "
                    + limit(now) + ".";
        }
        return Wording.advice(
                "pregeneration-workers",
                "Workers for pregeneration",
                answer,
                server.workers().to(advised.workers()),
                confidence(),
                reasons(after),
                check());
    }

    private String limit(Estimate estimate) {
        boolean noRoom = estimate.limit() == Limit.WORKERS && present().workers() >= planner.mostWorkersToPregenerate();
        return noRoom && server.tickThreads().value() > 0
                ? "room beside " + Numbers.count(server.tickThreads().value(), "tick thread")
                : estimate.limit().words;
    }

    private List<Advice> also(
            String id, String topic, String what, Plan without, List<Advice.Change> changes, String assumption) {
        Estimate lesser = forecast.of(without);
        return Wording.advice(
                id,
                topic,
                what + ". Without that it may stop at " + rate(lesser.rate()) + ".",
                changes,
                confidence(),
                List.of(
                        new Reason(Basis.SIMULATED, "Without it, the limit is the " + lesser.limit().words + "."),
                        new Reason(Basis.ASSUMED, assumption)),
                check());
    }

    private List<Reason> reasons(Estimate after) {
        List<Reason> reasons = new ArrayList<>();
        if (!forecast.observed().isEmpty()) {
            reasons.add(new Reason(
                    Basis.OBSERVED,
                    "This server made "
                            + forecast.observed().values().stream()
                                    .map(run -> rate(run.rate()) + " with " + workers(run.pool()))
                                    .collect(Collectors.joining(", and "))
                            + "."));
        }
        reasons.add(
                new Reason(
                        Basis.SIMULATED,
                        "With " + workers(advised.workers()) + " the limit is the " + after.limit().words
                                + ". The rate is the lower of two: the "
                                + advised.scheduler().id()
                                + " scheduler's in Chunky's order, and what ishland's published speed-ups give where they apply."));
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
                "Of " + Numbers.count(forecast.cores().count(), "core") + ", at most "
                        + planner.mostWorkersToPregenerate() + " go to workers"
                        + (server.tickThreads().value() > 0
                                ? ", so that with the tick threads and the rest, 80% are in use"
                                : "")
                        + ". The collector and the like add " + Numbers.percent(Cores.OVERHEAD)
                        + " to what workers use."));
        return reasons;
    }

    String confidence() {
        if (forecast.observed().containsKey(advised.workers())
                && advised.equals(present().withWorkers(advised.workers()))) {
            return "Observed on this server.";
        }
        return forecast.observed().isEmpty() && !forecast.speeds().calibrated()
                ? "Simulated. Gains are good to about 25%, but with no run of this server to go by, rates may be off threefold."
                : "Simulated, and scaled to this server's own runs. Gains are good to about 25%.";
    }

    String check() {
        double rate = forecast.rate(advised);
        if (forecast.observed().isEmpty()) {
            return gains()
                    ? "Run Chunky over new land for five minutes before the change and after it. Its Rate should be about "
                            + times(rate / forecast.rate(present())) + "."
                    : "To get real figures, " + RUN_CHUNKY + ".";
        }
        return (gains() ? "Restart, " : "At any time, ") + RUN_CHUNKY + ". Chunky's Rate should be about "
                + Numbers.number(rate) + ".";
    }
}
