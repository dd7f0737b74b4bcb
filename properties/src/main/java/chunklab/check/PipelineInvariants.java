package chunklab.check;

import chunklab.check.PipelineRun.Ran;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelOptions;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.Pyramids;
import chunklab.region.StorageOptions;
import chunklab.sample.SampleGenerator;
import chunklab.sim.ManualThreads;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What must hold of the pipeline whoever schedules it. From your own tests:
 *
 * <pre>{@code
 * PipelineInvariants.checkAll(new MyScheduler(), Pyramids.V26_3, seed, 50);
 * }</pre>
 */
public final class PipelineInvariants {
    private PipelineInvariants() {}

    /** Every invariant here, on this many workloads. The error gives the simplest that fails, and a line to replay it. */
    public static void checkAll(Scheduler.Factory scheduler, Pyramids pyramids, long seed, int tries) {
        Random random = new Random(seed);
        List<Trial> trials = new ArrayList<>();
        for (int attempt = 0; attempt < tries; attempt++) {
            trials.add(new Trial(Trial.Check.STEPS, seed, Workload.random(random)));
        }
        List<Workload.Request> walks = Stream.generate(
                        () -> new Workload.Request(random.nextInt(34), random.nextInt(34), 0, 0, false))
                .limit(12)
                .toList();
        trials.add(new Trial(Trial.Check.ORDER, seed, new Workload(1, List.of(), walks)));
        trials.add(new Trial(Trial.Check.WORLD, seed, Workload.random(random)));
        for (Trial trial : trials) {
            trial.run(scheduler, pyramids).ifPresent(failure -> {
                Trial shrunk = trial.shrunk(scheduler, pyramids, failure.invariant());
                // A scheduler that keeps state from run to run may not fail twice.
                throw shrunk.run(scheduler, pyramids)
                        .map(again -> errorFor(scheduler, shrunk, again))
                        .orElseGet(() -> errorFor(scheduler, trial, failure));
            });
        }
    }

    /** Runs one trial that {@link #checkAll} printed. It throws the same error until the bug is mended. */
    public static void replay(Scheduler.Factory scheduler, Pyramids pyramids, String trial) {
        Trial parsed = Trial.parse(trial);
        parsed.run(scheduler, pyramids).ifPresent(failure -> {
            throw errorFor(scheduler, parsed, failure);
        });
    }

    private static AssertionError errorFor(Scheduler.Factory scheduler, Trial trial, Trial.Failure failure) {
        return new AssertionError(
                Objects.requireNonNullElse(
                                failure.cause().getMessage(), failure.cause().toString()) + ", with "
                        + scheduler.id() + " on " + trial.workload()
                        + "\nTo replay it: PipelineInvariants.replay(scheduler, pyramids, \"" + trial + "\");",
                failure.cause());
    }

    /** Every invariant that one run can show. */
    public static void checkSteps(PipelineRun run) {
        Trial.OF_A_RUN.forEach(check -> check.accept(run));
    }

    public static void eachStepRunsOnceWithItsDependenciesMet(PipelineRun run) {
        Set<String> seen = new HashSet<>();
        for (Ran ran : run.steps) {
            require(seen.add(ran.toString()), () -> ran + " ran twice");
            require(ran.dependenciesMet, () -> ran + " started before its neighbours were ready");
        }
    }

    /** A step is judged by the tickets of the moment when it is scheduled. Once queued it runs, as in the game. */
    public static void nothingPassesItsCeiling(PipelineRun run) {
        run.steps.forEach(ran -> require(ran.withinCeiling, () -> ran + " was scheduled while no ticket allowed it"));
    }

    /**
     * Two steps conflict if one may write blocks to a chunk whose blocks the other may read or write. The game lights
     * chunks beside the writes of features, so light is excused where its scheduler has reserved nothing for it.
     * Returns the most steps that ran at once.
     */
    public static int conflictingStepsNeverOverlap(PipelineRun run) {
        return checkOverlaps(run, Conflicts::oneWritesWhatTheOtherTouches);
    }

    /** The stronger promise of the area scheduler: no two steps even read one chunk's blocks at once. */
    public static int reservationsNeverOverlap(PipelineRun run) {
        return checkOverlaps(run, Conflicts::needTheSameChunk);
    }

    private static int checkOverlaps(PipelineRun run, BiPredicate<Ran, Ran> conflict) {
        List<Ran> running = new ArrayList<>();
        int most = 0;
        for (Ran ran : run.steps) {
            running.removeIf(other -> other.ended < ran.started);
            for (Ran other : running) {
                require(!conflict.test(ran, other), () -> ran + " ran at the same time as " + other);
            }
            running.add(ran);
            most = Math.max(most, running.size());
        }
        return most;
    }

    public static void everyRequestIsAnsweredAndNoClaimIsLeft(PipelineRun run) {
        require(run.failures.isEmpty(), () -> run.failures.get(0).toString());
        require(run.unanswered.isEmpty(), () -> "not answered: " + run.unanswered);
        require(run.atRest.claimedHolders() == 0 && run.atRest.tasks() == 0, () -> "left over: " + run.atRest);
    }

    /** Queues one walk for each level in {@code before}, moves them to the levels in {@code after}, and lets them run. */
    public static void nearerChunksRunFirstAfterAResort(
            Scheduler.Factory factory, Pyramids pyramids, List<Integer> before, List<Integer> after) {
        ManualThreads threads = new ManualThreads();
        Scheduler scheduler = factory.create(threads, pyramids.levels());
        List<Integer> levels = new ArrayList<>(before);
        List<Integer> order = new ArrayList<>();
        // A first walk does the rest from inside, so that they wait behind it as they would on a busy lane.
        scheduler.runWalk(new Scheduler.Place(new ChunkPos(-1, 0), () -> 0), () -> {
            for (int chunk = 0; chunk < levels.size(); chunk++) {
                int index = chunk;
                scheduler.runWalk(
                        new Scheduler.Place(new ChunkPos(chunk, 0), () -> levels.get(index)),
                        () -> order.add(levels.get(index)));
            }
            for (int chunk = 0; chunk < Math.min(levels.size(), after.size()); chunk++) {
                levels.set(chunk, after.get(chunk));
                scheduler.onLevelChange(new ChunkPos(chunk, 0), after.get(chunk));
            }
        });
        threads.runAll();
        require(order.equals(levels.stream().sorted().toList()), () -> "walks ran at the levels " + order);
    }

    public static void theSampleWorldIsTheSameAsWithOneLane(
            Scheduler.Factory scheduler, Pyramids pyramids, Workload workload, long seed) {
        List<ChunkPos> chunks = new ChunkPos(0, 0).square(1);
        List<ChunkPos> shuffled = new ArrayList<>(chunks);
        Collections.shuffle(shuffled, new Random(workload.hashCode()));
        Map<ChunkPos, CompoundTag> expected =
                sampleWorld(Scheduler.LANE, pyramids, new Workload(1, List.of(), List.of()), seed, chunks);
        Map<ChunkPos, CompoundTag> actual = sampleWorld(scheduler, pyramids, workload, seed, shuffled);
        chunks.forEach(chunk ->
                require(Objects.equals(expected.get(chunk), actual.get(chunk)), () -> "chunk " + chunk + " differs"));
    }

    private static Map<ChunkPos, CompoundTag> sampleWorld(
            Scheduler.Factory scheduler, Pyramids pyramids, Workload workload, long seed, List<ChunkPos> chunks) {
        try (VirtualCores threads = new VirtualCores(workload.workers(), workload.delayNanos())) {
            SampleGenerator sample = new SampleGenerator(seed);
            LongSupplier costs = workload.delayNanos();
            LevelOptions options = LevelOptions.of(region -> {
                        threads.spend(costs.getAsLong());
                        sample.run(region);
                    })
                    .pyramids(pyramids)
                    .scheduler(scheduler)
                    .threads(threads)
                    .storage(StorageOptions.defaults().with(new SimulatedDisk()));
            Level level = Level.open(Path.of("/world").toAbsolutePath(), options);
            for (ChunkPos chunk : chunks) {
                level.addTicket(TicketType.FORCED, chunk, ChunkLevel.FULL);
                level.idle(Duration.ofNanos(100 * costs.getAsLong()));
            }
            Map<ChunkPos, CompoundTag> world = new HashMap<>();
            for (ChunkPos chunk : chunks) {
                world.put(
                        chunk,
                        ChunkSnapshot.copyOf((ChunkAccess) level.getChunk(chunk))
                                .toTag());
            }
            return world;
        } catch (IOException failure) {
            throw new AssertionError(failure.getMessage(), failure);
        }
    }

    private static void require(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise.get());
        }
    }
}
