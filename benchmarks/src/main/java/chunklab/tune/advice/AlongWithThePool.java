package chunklab.tune.advice;

import static chunklab.tune.advice.Wording.times;

import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.HeapRule;
import chunklab.tune.server.Server;
import java.util.ArrayList;
import java.util.List;

/** Words for each setting of generation that the plan changes beside the pool, each with its price. */
record AlongWithThePool(Server server, Forecast forecast, Plan advised, PoolAdvice pool) {
    List<Advice> all() {
        Plan present = forecast.present();
        List<Advice> all = new ArrayList<>();
        if (!advised.scheduler().equals(present.scheduler())) {
            all.addAll(parallelGeneration());
        }
        if (advised.inFlight() != present.inFlight()) {
            all.addAll(also(
                    "chunky-in-flight",
                    "Chunky's requests",
                    "Let Chunky keep " + advised.inFlight() + " requests in flight, which takes more heap.",
                    advised.withInFlight(present.inFlight()),
                    server.inFlight().to(advised.inFlight()),
                    "Each request keeps its neighbours in memory."));
        }
        if (advised.ioThreads() != present.ioThreads()) {
            all.addAll(also(
                    "io-threads",
                    "IO threads",
                    "Use " + advised.ioThreads()
                            + " IO threads, but only on an SSD: a hard disk gets slower with more.",
                    advised.withIoThreads(present.ioThreads()),
                    server.ioThreads().to(advised.ioThreads()),
                    "The threads share one disk, so four are taken to do twice the work of one."));
        }
        server.heapRule()
                .filter(rule -> advised.workers() > present.workers())
                .ifPresent(rule -> all.addAll(heap(rule)));
        return all;
    }

    private List<Advice> parallelGeneration() {
        List<Advice.Change> changes = server.scheduler().to(advised.scheduler());
        String what = server.leavesGenerationToTheGame(forecast.present().scheduler())
                ? "Switch C2ME's threaded generation on: without it, its pool generates nothing."
                : "Let features run side by side.";
        return also(
                "parallel-generation",
                "Generating side by side",
                what
                        + server.schedulerCommand()
                                .map(command -> " The setting for it only works once you enter " + command
                                        + ", after every start.")
                                .orElse("")
                        + " Some mods fail with it, so try it on a copy first.",
                advised.with(forecast.present().scheduler()),
                // What is set already waits for that command, and not for a restart.
                changes.stream()
                        .filter(change -> server.schedulerCommand().isEmpty()
                                || !change.to().equals(change.from()))
                        .toList(),
                "A mod's features need not be safe on several threads.");
    }

    /** A small heap is often why the pool is small, so one that is not known is not taken to be enough. */
    private List<Advice> heap(HeapRule rule) {
        double needed = rule.wholeGiBFor(advised.workers());
        if (server.heapGiB().filter(size -> size.value() >= needed).isPresent()) {
            return List.of();
        }
        return Wording.advice(
                "heap",
                "Heap",
                "Give those workers at least " + Numbers.number(needed)
                        + " GiB of heap. If the machine lacks that, leave the pool alone.",
                server.heapGiB().map(size -> size.to(needed)).orElse(List.of()),
                "By this server's own rule for its default pool.",
                List.of(new Reason(
                        Basis.ASSUMED,
                        "Each worker wants " + Numbers.number(rule.perWorker()) + " GiB, and the rest of the server "
                                + Numbers.number(rule.base()) + ".")),
                pool.check());
    }

    private List<Advice> also(
            String id, String topic, String what, Plan without, List<Advice.Change> changes, String assumption) {
        return Wording.advice(
                id,
                topic,
                what,
                changes,
                pool.confidence(),
                List.of(
                        new Reason(
                                Basis.SIMULATED,
                                "With it the server is " + times(forecast.gain(without, advised))
                                        + " as without, when the limit is the "
                                        + forecast.of(without).limit().words
                                        + "."),
                        new Reason(Basis.ASSUMED, assumption)),
                pool.check());
    }
}
