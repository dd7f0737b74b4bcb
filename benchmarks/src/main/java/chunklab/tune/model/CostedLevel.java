package chunklab.tune.model;

import static java.util.Objects.requireNonNull;

import chunklab.bench.Pregenerator;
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
        void spend(ChunkPos chunk, ChunkStep step, long nanos);
    }

    final Level level;

    private final Experiment experiment;
    private final Threads threads;
    private final Spender spender;
    private final Map<Venue, LongAdder> busyNanos = new EnumMap<>(Venue.class);
    private final Map<ChunkPos, CompletableFuture<Void>> ticking = new HashMap<>();
    private volatile boolean free;

    // These belong to the server thread, where FULL runs.
    private long startNanos;
    private long finished;
    private long goal;
    private CompletableFuture<Void> goalReached = new CompletableFuture<>();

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

    Experiment.Outcome pregenerate(Stream<ChunkPos> chunks, int inFlight) {
        Pregenerator pregenerator = new Pregenerator(level, chunks, inFlight);
        await(pregenerator.start());
        return outcome((double) pregenerator.finished());
    }

    /** Makes these chunks in no time, as land that was there before. */
    void prepare(List<ChunkPos> chunks) {
        free = true;
        pregenerate(chunks.stream(), chunks.size());
        free = false;
        startMeasuring();
    }

    /** Times {@code count} chunks out of the middle of a job, after the first {@code skipped}. It then gives the job up. */
    Experiment.Outcome sample(Stream<ChunkPos> chunks, int inFlight, int skipped, int count) {
        Pregenerator pregenerator = new Pregenerator(level, chunks, inFlight);
        var unused = pregenerator.start();
        awaitFinished(skipped);
        startMeasuring();
        awaitFinished(count);
        pregenerator.setPaused(true);
        free = true;
        // Chunks finish in bursts, so the work that was done is a steadier count than they are.
        double millis = busyNanos.values().stream().mapToDouble(LongAdder::sum).sum() / 1e6;
        return outcome(millis / experiment.costs().meanMillisPerChunk(experiment.pyramids()));
    }

    private void awaitFinished(int count) {
        goal = count;
        goalReached = new CompletableFuture<>();
        await(goalReached);
    }

    void awaitTicking(List<ChunkPos> chunks) {
        await(Futures.all(chunks.stream().map(this::tickingOf).toList()));
    }

    void startMeasuring() {
        startNanos = threads.nanoTime();
        busyNanos.values().forEach(LongAdder::reset);
        finished = 0;
    }

    long finished() {
        return finished;
    }

    Experiment.Outcome outcome(double chunks) {
        double nanos = (double) Math.max(1, threads.nanoTime() - startNanos);
        ToDoubleFunction<Venue> share =
                venue -> requireNonNull(busyNanos.get(venue)).sum() / nanos;
        double busyWorkers = Stream.of(Venue.WORLDGEN_LANE, Venue.POOL, Venue.LIGHT_LANE)
                .mapToDouble(share)
                .sum();
        Map<Limit, Double> use = new EnumMap<>(Limit.class);
        use.put(Limit.WORKERS, busyWorkers / experiment.workers());
        use.put(Limit.SERVER_THREAD, share.applyAsDouble(Venue.SERVER_THREAD));
        if (experiment.scheduler() == Scheduler.LANE) {
            use.put(Limit.WORLDGEN_LANE, share.applyAsDouble(Venue.WORLDGEN_LANE));
            use.put(Limit.LIGHT_LANE, share.applyAsDouble(Venue.LIGHT_LANE));
        }
        Map.Entry<Limit, Double> busiest = Collections.max(use.entrySet(), Map.Entry.comparingByValue());
        boolean shared =
                Stream.of(Limit.WORKERS, Limit.WORLDGEN_LANE).allMatch(one -> use.getOrDefault(one, 0.0) >= 0.5);
        return new Experiment.Outcome(
                chunks * 1e9 / nanos,
                busyWorkers,
                busiest.getValue() >= SATURATED ? busiest.getKey() : shared ? Limit.WORKERS_AND_LANE : Limit.ORDER);
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        if (generating && !free) {
            long nanos = experiment.costs().nanos(chunk, step.status(), experiment.seed());
            spender.spend(chunk, step, nanos);
            requireNonNull(busyNanos.get(step.venue())).add(nanos);
            if (step.status() == ChunkStatus.FULL && ++finished == goal) {
                goalReached.complete(null);
            }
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
