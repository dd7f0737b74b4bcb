package chunklab.tune.model;

import static java.util.Objects.requireNonNull;

import chunklab.exec.InOrder;
import chunklab.idle.IdleTime;
import chunklab.idle.Trace;
import chunklab.reports.records.SimulatedRun;
import chunklab.reports.records.SpeedUp;
import chunklab.sim.Standstill;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One square, pregenerated under several set-ups and pool sizes, side by side as far as the cores and the heap allow. */
public record Sweep(List<Experiment> setUps, List<Integer> pools, Order order, int side, int inFlight) {
    /** {@code traces} has one for each set-up, at the largest pool, if they were asked for. */
    public record Swept(List<SimulatedRun> runs, List<Trace> traces) {}

    /** All that is kept of a run. One that only serves a range or a speed-up has no {@code idle}. */
    private record Kept(Experiment.Outcome outcome, List<SimulatedRun.Idle> idle, Optional<Trace> trace) {}

    /** {@code progress} hears how many simulations are done, and how many there are. */
    public Swept run(boolean traced, BiConsumer<Integer, Integer> progress) throws IOException {
        List<List<CostRange>> ranges = new ArrayList<>();
        for (Experiment setUp : setUps) {
            ranges.add(unlessBroken(setUp, () -> CostRange.ofLands(setUp, side)));
        }
        List<Experiment> needed = ranges.stream()
                .flatMap(List::stream)
                .flatMap(range -> range.all().stream())
                .flatMap(one -> Stream.concat(pools.stream(), Stream.of(1)).map(one::withWorkers))
                .distinct()
                .toList();
        Map<Experiment, Kept> kept = new HashMap<>();
        progress.accept(0, needed.size());
        InOrder.run(
                needed,
                Runtime.getRuntime().maxMemory() / Experiment.heapBytesFor(side),
                one -> unlessBroken(one, () -> simulate(one, traced)),
                (one, result, done) -> {
                    kept.put(one, result);
                    progress.accept(done, needed.size());
                });
        return new Swept(
                ranges.stream()
                        .flatMap(lands -> pools.stream().map(workers -> runOf(lands, workers, kept)))
                        .toList(),
                needed.stream()
                        .flatMap(one -> requireNonNull(kept.get(one)).trace.stream())
                        .toList());
    }

    private Kept simulate(Experiment one, boolean traced) {
        if (!pools.contains(one.workers()) || !setUps.contains(one.withWorkers(1))) {
            return new Kept(one.pregenerate(order, side, inFlight), List.of(), Optional.empty());
        }
        Experiment.Logged logged = one.logged(order, side, inFlight);
        IdleTime idle = new IdleTime(logged.log());
        boolean keepTrace = traced && one.workers() == Collections.max(pools);
        return new Kept(
                logged.outcome(),
                idle.byCause(),
                keepTrace ? Optional.of(one.traceOf(logged.log(), idle)) : Optional.empty());
    }

    private static SimulatedRun runOf(List<CostRange> lands, int workers, Map<Experiment, Kept> kept) {
        SpeedUp speedUp =
                CostRange.speedUp(lands, workers, one -> rateOf(one, kept) / rateOf(one.withWorkers(1), kept));
        Experiment experiment = lands.get(0).expected().withWorkers(workers);
        Kept run = requireNonNull(kept.get(experiment));
        return new SimulatedRun(
                experiment.scheduler().id(),
                experiment.pyramids().name(),
                workers,
                run.outcome.chunksPerSecond(),
                speedUp.expected(),
                speedUp.low(),
                speedUp.high(),
                run.outcome.busyWorkers(),
                run.outcome.limit().words,
                run.idle);
    }

    private static double rateOf(Experiment one, Map<Experiment, Kept> kept) {
        return requireNonNull(kept.get(one)).outcome.chunksPerSecond();
    }

    private static <T> T unlessBroken(Experiment one, Supplier<T> simulation) throws IOException {
        try {
            return Standstill.watch(simulation);
        } catch (RuntimeException broken) {
            throw new IOException(
                    "the scheduler " + one.scheduler().id() + " did not finish on " + one.pyramids() + ": "
                            + broken.getMessage() + " (PipelineInvariants.checkAll says more)",
                    broken);
        }
    }
}
