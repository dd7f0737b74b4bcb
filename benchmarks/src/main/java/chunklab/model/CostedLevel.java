package chunklab.model;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.generation.ChunkGenerator;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.FullChunkStatus;
import chunklab.pyramid.Venue;
import chunklab.region.StorageOptions;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A real level with no blocks and no saves, whose steps take the time that a profile gives them. */
final class CostedLevel implements LevelListener {
    /** Below this share of the time, nothing is called the bottleneck. */
    private static final double SATURATED = 0.75;

    interface Spender {
        void spend(ChunkStep step, long nanos);
    }

    final Level level;

    private final Experiment experiment;
    private final Threads threads;
    private final Spender spender;
    private final Map<Venue, LongAdder> busyNanos = new EnumMap<>(Venue.class);
    private final LongAdder finished = new LongAdder();
    private final Map<ChunkPos, CompletableFuture<Void>> ticking = new HashMap<>();
    private long startNanos;

    CostedLevel(Experiment experiment, Scheduler.Factory scheduler, Threads threads, Spender spender) {
        this.experiment = experiment;
        this.threads = threads;
        this.spender = spender;
        Arrays.stream(Venue.values()).forEach(venue -> busyNanos.put(venue, new LongAdder()));
        this.startNanos = threads.nanoTime();
        // It is never ticked or closed, so nothing is ever unloaded or written.
        this.level = Level.open(
                Path.of("/world").toAbsolutePath(),
                LevelOptions.of(ChunkGenerator.VOID)
                        .pyramids(experiment.pyramids())
                        .scheduler(scheduler)
                        .threads(threads)
                        .storage(StorageOptions.game().with(new SimulatedDisk()))
                        .listener(this));
    }

    Experiment.Outcome pregenerate(int side, int inFlight) {
        await(new Pregenerator(level, Pregenerator.rows(0, side - 1), inFlight).start());
        return outcome((double) side * side, "order of steps among the requests in flight");
    }

    void awaitTicking(List<ChunkPos> chunks) {
        await(Futures.all(chunks.stream().map(this::tickingOf).toList()));
    }

    void startMeasuring() {
        startNanos = threads.nanoTime();
        busyNanos.values().forEach(LongAdder::reset);
        finished.reset();
    }

    long finished() {
        return finished.sum();
    }

    Experiment.Outcome outcome(double chunks, String otherwise) {
        double nanos = (double) Math.max(1, threads.nanoTime() - startNanos);
        ToDoubleFunction<Venue> share =
                venue -> requireNonNull(busyNanos.get(venue)).sum() / nanos;
        double busyWorkers = Stream.of(Venue.WORLDGEN_LANE, Venue.POOL, Venue.LIGHT_LANE)
                .mapToDouble(share)
                .sum();
        Map<String, Double> use = new LinkedHashMap<>();
        use.put("worker pool", busyWorkers / experiment.workers());
        use.put("server thread", share.applyAsDouble(Venue.SERVER_THREAD));
        if (experiment.scheduler() == Scheduler.LANE) {
            use.put("worldgen lane", share.applyAsDouble(Venue.WORLDGEN_LANE));
            use.put("light lane", share.applyAsDouble(Venue.LIGHT_LANE));
        }
        Map.Entry<String, Double> busiest = Collections.max(use.entrySet(), Map.Entry.comparingByValue());
        // A lane borrows its thread from the pool, so the two can hold each other up with neither of them full.
        List<String> halfBusy = use.entrySet().stream()
                .filter(one -> one.getValue() >= 0.5)
                .map(Map.Entry::getKey)
                .toList();
        String shared = halfBusy.size() > 1 ? String.join(" and ", halfBusy) : otherwise;
        return new Experiment.Outcome(
                chunks * 1e9 / nanos, busyWorkers, busiest.getValue() >= SATURATED ? busiest.getKey() : shared);
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        if (generating) {
            long nanos = experiment.costs().nanos(chunk, step.status(), experiment.seed());
            spender.spend(step, nanos);
            requireNonNull(busyNanos.get(step.venue())).add(nanos);
            finished.add(step.status() == ChunkStatus.FULL ? 1 : 0);
        }
    }

    @Override
    public void onFullStatusChange(ChunkPos chunk, FullChunkStatus status) {
        if (status == FullChunkStatus.ENTITY_TICKING) {
            tickingOf(chunk).complete(null);
        }
    }

    private CompletableFuture<Void> tickingOf(ChunkPos chunk) {
        return ticking.computeIfAbsent(chunk, unused -> new CompletableFuture<>());
    }

    private void await(CompletableFuture<Void> future) {
        try {
            level.await(future);
        } catch (IOException impossibleWithoutFiles) {
            throw new UncheckedIOException(impossibleWithoutFiles);
        }
    }
}
