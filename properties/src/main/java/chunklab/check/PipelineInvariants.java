package chunklab.check;

import static chunklab.check.Guarantee.CEILINGS_HOLD;
import static chunklab.check.Guarantee.CONFLICTS_NEVER_OVERLAP;
import static chunklab.check.Guarantee.NEARER_CHUNKS_GO_FIRST;
import static chunklab.check.Guarantee.REQUESTS_ARE_ANSWERED;
import static chunklab.check.Guarantee.RESERVATIONS_SUFFICE;
import static chunklab.check.Guarantee.THE_WORLD_IS_THE_SAME;
import static chunklab.check.Guarantee.WORK_RUNS_ONCE;

import chunklab.check.PipelineRun.Ran;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.Pyramids;
import chunklab.sim.ManualThreads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What must hold of the pipeline whoever schedules it. From your own tests:
 *
 * <pre>{@code
 * PipelineInvariants.checkAll(new MyScheduler(), Pyramids.V26_3, seed, 50);
 * }</pre>
 */
public final class PipelineInvariants {
    static final List<Consumer<PipelineRun>> OF_A_RUN = List.of(
            PipelineInvariants::nothingThrows,
            PipelineInvariants::eachStepRunsOnceWithItsDependenciesMet,
            PipelineInvariants::nothingPassesItsCeiling,
            PipelineInvariants::conflictingStepsNeverOverlap,
            PipelineInvariants::eachStepMayTouchWhatItWrites,
            PipelineInvariants::everyRequestIsAnsweredAndNoClaimIsLeft);

    private PipelineInvariants() {}

    /**
     * Gives a verdict for each {@link Guarantee}, on this many workloads. If any is broken, the verdicts are the message of an
     * AssertionError, which ends with a line that replays the simplest failure. Otherwise they are printed.
     */
    public static void checkAll(Scheduler.Factory scheduler, Pyramids pyramids, long seed, int tries) {
        SchedulerReport report = judge(scheduler, pyramids, seed, tries);
        report.orThrow();
        System.out.println(report);
    }

    /** The same verdicts as values. It neither throws for a broken guarantee nor prints. */
    public static SchedulerReport judge(Scheduler.Factory scheduler, Pyramids pyramids, long seed, int tries) {
        return new SchedulerJudge(scheduler, pyramids).judge(seed, tries);
    }

    /** Runs one trial that {@link #checkAll} printed. It throws an AssertionError until the bug is mended. */
    public static void replay(Scheduler.Factory scheduler, Pyramids pyramids, String trial) {
        new SchedulerJudge(scheduler, pyramids).replay(trial);
    }

    /** Every invariant that one run can show. */
    public static void checkSteps(PipelineRun run) {
        OF_A_RUN.forEach(check -> check.accept(run));
    }

    /** The pipeline catches what a scheduler throws, and fails the request. */
    private static void nothingThrows(PipelineRun run) {
        if (!run.thrown.isEmpty()) {
            throw Breach.of(run.thrown.get(0));
        }
    }

    public static void eachStepRunsOnceWithItsDependenciesMet(PipelineRun run) {
        Set<String> seen = new HashSet<>();
        for (Ran ran : run.steps) {
            Breach.unless(seen.add(ran.toString()), WORK_RUNS_ONCE, () -> ran + " ran twice");
            Breach.unless(ran.dependenciesMet, WORK_RUNS_ONCE, () -> ran + " started before its neighbours were ready");
        }
    }

    /** A step is judged by the tickets of the moment when it is scheduled. Once queued it runs, as in the game. */
    public static void nothingPassesItsCeiling(PipelineRun run) {
        run.steps.forEach(ran -> Breach.unless(
                ran.withinCeiling, CEILINGS_HOLD, () -> ran + " was scheduled while no ticket allowed it"));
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
                Breach.unless(
                        !conflict.test(ran, other),
                        CONFLICTS_NEVER_OVERLAP,
                        () -> ran + " ran at the same time as " + other);
            }
            running.add(ran);
            most = Math.max(most, running.size());
        }
        return most;
    }

    private static void eachStepMayTouchWhatItWrites(PipelineRun run) {
        for (Ran ran : run.steps) {
            Breach.unless(
                    ran.reservedRadius >= ran.step.writeRadius(),
                    RESERVATIONS_SUFFICE,
                    () -> ran + " writes within radius " + ran.step.writeRadius() + ", and was given "
                            + ran.reservedRadius);
        }
    }

    public static void everyRequestIsAnsweredAndNoClaimIsLeft(PipelineRun run) {
        Breach.unless(
                run.failures.isEmpty(),
                REQUESTS_ARE_ANSWERED,
                () -> run.failures.get(0).toString());
        Breach.unless(
                run.unanswered.isEmpty(),
                REQUESTS_ARE_ANSWERED,
                () -> "these did not get their chunks: " + run.unanswered);
        Breach.unless(
                run.atRest.claimedHolders() == 0 && run.atRest.tasks() == 0,
                REQUESTS_ARE_ANSWERED,
                () -> "left over: " + run.atRest);
    }

    /** Queues one walk for each level in {@code before}, moves them to the levels in {@code after}, and lets them run. */
    public static void nearerChunksRunFirstAfterAResort(
            Scheduler.Factory factory, Pyramids pyramids, List<Integer> before, List<Integer> after) {
        ManualThreads threads = new ManualThreads();
        Scheduler scheduler = factory.create(threads, pyramids.levels());
        List<Integer> levels = new ArrayList<>(before);
        List<Integer> ran = new ArrayList<>();
        // A first walk does the rest from inside, so that they wait behind it as they would on a busy lane.
        scheduler.runWalk(new Scheduler.Place(new ChunkPos(-1, 0), () -> 0), () -> {
            for (int chunk = 0; chunk < levels.size(); chunk++) {
                int index = chunk;
                scheduler.runWalk(
                        new Scheduler.Place(new ChunkPos(chunk, 0), () -> levels.get(index)), () -> ran.add(index));
            }
            for (int chunk = 0; chunk < Math.min(levels.size(), after.size()); chunk++) {
                levels.set(chunk, after.get(chunk));
                scheduler.onLevelChange(new ChunkPos(chunk, 0), after.get(chunk));
            }
        });
        threads.runAll();
        Breach.unless(
                ran.stream()
                        .sorted()
                        .toList()
                        .equals(IntStream.range(0, levels.size()).boxed().toList()),
                WORK_RUNS_ONCE,
                () -> "of the walks 0 to " + (levels.size() - 1) + ", these ran: " + ran);
        List<Integer> order = ran.stream().map(levels::get).toList();
        List<Integer> sorted = order.stream().sorted().toList();
        Breach.unless(
                order.equals(sorted),
                NEARER_CHUNKS_GO_FIRST,
                () -> "walks ran at the levels " + order + ", and not " + sorted);
    }

    public static void theSampleWorldIsTheSameAsWithOneLane(
            Scheduler.Factory scheduler, Pyramids pyramids, Workload workload, long seed) {
        List<ChunkPos> chunks = new ChunkPos(0, 0).square(1);
        List<ChunkPos> shuffled = new ArrayList<>(chunks);
        Collections.shuffle(shuffled, new Random(workload.hashCode()));
        Map<ChunkPos, CompoundTag> expected = SampleRun.withOneLane(pyramids, seed, chunks);
        Map<ChunkPos, CompoundTag> actual = SampleRun.chunks(scheduler, pyramids, workload, seed, shuffled);
        chunks.forEach(chunk -> Breach.unless(
                Objects.equals(expected.get(chunk), actual.get(chunk)),
                THE_WORLD_IS_THE_SAME,
                () -> "chunk " + chunk + " differs"));
    }
}
