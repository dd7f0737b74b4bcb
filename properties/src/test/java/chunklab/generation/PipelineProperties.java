package chunklab.generation;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.check.PipelineInvariants;
import chunklab.check.PipelineRun;
import chunklab.check.Registry;
import chunklab.check.Workload;
import chunklab.chunk.ChunkView;
import chunklab.level.Failure;
import chunklab.level.LoadCounter;
import chunklab.level.Rig;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;
import chunklab.sim.ManualThreads;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** These hold for every registered scheduler and pyramid. {@code -Dchunklab.scheduler} and {@code .game} name just one. */
class PipelineProperties {
    record Setup(Scheduler.Factory scheduler, Pyramids pyramids, Workload workload) {
        PipelineRun run() {
            return new PipelineRun(scheduler, pyramids, workload);
        }
    }

    @Provide
    Arbitrary<Scheduler.Factory> schedulers() {
        String name = System.getProperty("chunklab.scheduler");
        return Arbitraries.of(name == null ? Registry.schedulers() : List.of(Registry.scheduler(name)));
    }

    @Provide
    Arbitrary<Setup> setups() {
        String name = System.getProperty("chunklab.game");
        return Combinators.combine(
                        schedulers(),
                        Arbitraries.of(name == null ? Registry.pyramids() : List.of(Registry.pyramids(name))),
                        workloads())
                .as(Setup::new);
    }

    @Provide
    Arbitrary<Workload> workloads() {
        Arbitrary<Workload.Request> requests = Combinators.combine(
                        Arbitraries.integers().between(0, 4),
                        Arbitraries.integers().between(0, 4),
                        Arbitraries.of(0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9),
                        Arbitraries.integers().between(0, 50_000),
                        Arbitraries.of(false, false, true))
                .as(Workload.Request::new);
        return Combinators.combine(
                        Arbitraries.integers().between(1, 8),
                        Arbitraries.integers().between(0, 300).list().ofMaxSize(12),
                        requests.list().ofMinSize(1).ofMaxSize(5))
                .as(Workload::new);
    }

    @Property(tries = 30)
    void eachStepRunsOnceAndOnlyWithItsDependenciesMet(@ForAll("setups") Setup setup) {
        PipelineInvariants.eachStepRunsOnceWithItsDependenciesMet(setup.run());
    }

    @Property(tries = 30)
    void everyRequestIsAnsweredAndNoClaimIsLeft(@ForAll("setups") Setup setup) {
        PipelineInvariants.everyRequestIsAnsweredAndNoClaimIsLeft(setup.run());
    }

    @Property(tries = 30)
    void noStepIsScheduledAboveTheCeilingOfThatMoment(@ForAll("setups") Setup setup) {
        PipelineInvariants.nothingPassesItsCeiling(setup.run());
    }

    @Property(tries = 30)
    void conflictingStepsNeverOverlap(@ForAll("setups") Setup setup) {
        PipelineInvariants.conflictingStepsNeverOverlap(
                new PipelineRun(setup.scheduler(), setup.pyramids(), crowded(setup.workload())));
    }

    @Property(tries = 20)
    void theAreaSchedulerKeepsReservationsApart(@ForAll("workloads") Workload workload) {
        PipelineInvariants.reservationsNeverOverlap(new PipelineRun(Scheduler.AREA, Pyramids.V26_3, crowded(workload)));
    }

    /** Adds a row of FULL chunks, so that one is lit while the features of the next are still being placed. */
    private static Workload crowded(Workload workload) {
        List<Workload.Request> requests = new ArrayList<>(workload.requests());
        for (int x = 0; x < 5; x++) {
            requests.add(new Workload.Request(x, 2, 0, 0, false));
        }
        return new Workload(workload.workers(), workload.delays(), requests);
    }

    @Property
    void nearerChunksRunFirstAfterAResort(
            @ForAll("schedulers") Scheduler.Factory scheduler,
            @ForAll @Size(max = 30) List<@IntRange(max = 45) Integer> before,
            @ForAll @Size(max = 30) List<@IntRange(max = 45) Integer> after) {
        PipelineInvariants.nearerChunksRunFirstAfterAResort(scheduler, Pyramids.V26_3, before, after);
    }

    @Example
    void underTheAreaSchedulerAFarChunkIsNotStarvedByEndlessNearOnes() {
        ManualThreads threads = new ManualThreads();
        Scheduler scheduler = Scheduler.AREA.create(threads, Pyramids.V26_3.levels());
        AtomicInteger overtakers = new AtomicInteger();
        AtomicBoolean farRan = new AtomicBoolean();
        scheduler.runWalk(new Scheduler.Place(ORIGIN, () -> 34), () -> farRan.set(true));
        new Runnable() {
            @Override
            public void run() {
                if (!farRan.get() && overtakers.incrementAndGet() < 100_000) {
                    scheduler.runWalk(new Scheduler.Place(ORIGIN.offset(1, 0), () -> 31), this);
                }
            }
        }.run();
        threads.runAll();
        assertThat(overtakers.get()).isBetween(1000, 20_000);
    }

    @Property
    void fullTaskClaims529HoldersBeforeAnyStepRunsAndNoneAfterEvenIfOneFails(
            @ForAll("schedulers") Scheduler.Factory scheduler, @ForAll boolean failing) {
        try (Rig rig = new Rig(options -> options.pyramids(Pyramids.V26_3).scheduler(scheduler))) {
            rig.generator = region -> {
                if (failing
                        && region.step().status() == ChunkStatus.TERRAIN
                        && region.centre().equals(ORIGIN.offset(2, 2))) {
                    throw new IllegalStateException("boom");
                }
            };
            rig.level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
            LoadCounter counter = rig.level.countLoads();
            assertThat(rig.level.stats().claimedHolders()).isEqualTo(529);
            assertThat(rig.steps).isEmpty();
            rig.settle();
            assertThat(List.of(
                            rig.level.stats().claimedHolders(),
                            rig.level.stats().tasks(),
                            counter.remaining()))
                    .containsOnly(0);
            assertThat(counter.done().isCompletedExceptionally()).isEqualTo(failing);
            assertThat(rig.failures.stream().map(Failure::toString))
                    .isEqualTo(failing ? List.of("failed to generate chunk (2, 2): boom") : List.of());
        }
    }

    @Property
    void oneFullChunkTakes1202StepsOr1252In1_21AndLoadingItTakes66(
            @ForAll("schedulers") Scheduler.Factory scheduler, @ForAll boolean newest) throws IOException {
        try (Rig rig = new Rig(options ->
                options.pyramids(newest ? Pyramids.V26_3 : Pyramids.V1_21).scheduler(scheduler))) {
            rig.force(ORIGIN, ChunkLevel.FULL);
            assertThat(rig.steps).hasSize(newest ? 1202 : 1252);
            rig.restart();
            rig.level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
            assertThat(rig.level.countLoads().total()).isEqualTo(1);
            assertThat(rig.level.stats().claimedHolders()).isEqualTo(529);
            rig.settle();
            assertThat(rig.steps).hasSize(newest ? 66 : 66 + 2 * 9).noneMatch(Rig.Step::generating);
        }
    }

    @Property
    void aTaskLoadsWhatIsOnDiskAndGeneratesOnlyWhatIsBehind(@ForAll("schedulers") Scheduler.Factory scheduler)
            throws IOException {
        try (Rig rig = new Rig(options -> options.pyramids(Pyramids.V26_3).scheduler(scheduler))) {
            rig.force(ORIGIN, ChunkLevel.FULL);
            rig.restart();
            rig.force(ORIGIN.offset(1, 0), ChunkLevel.FULL);
            // One new column in each layer, and the centre's last three steps.
            assertThat(rig.steps.stream().filter(Rig.Step::generating)).hasSize(23 + 7 + 7 + 5 + 3 + 3 + 3);
        }
    }

    @Example
    void theLaneSchedulerRunsEachStepWhereTheTablePutsIt() {
        try (Rig rig = new Rig(options -> options.pyramids(Pyramids.V1_21).scheduler(Scheduler.LANE))) {
            Map<Venue, Integer> running = new EnumMap<>(Venue.class);
            Map<Venue, Integer> most = new EnumMap<>(Venue.class);
            Set<ChunkStatus> onServer = EnumSet.noneOf(ChunkStatus.class);
            AtomicBoolean lanesOverlapped = new AtomicBoolean();
            rig.onStep = step -> {
                Venue venue = Pyramids.V1_21.generation().step(step.status()).venue();
                if (rig.threads.onServerThread()) {
                    onServer.add(step.status());
                }
                most.merge(venue, running.merge(venue, 1, Integer::sum), Math::max);
                lanesOverlapped.compareAndSet(
                        false,
                        running.getOrDefault(Venue.LIGHT_LANE, 0) * running.getOrDefault(Venue.WORLDGEN_LANE, 0) > 0);
                rig.threads.spend(1000);
                running.merge(venue, -1, Integer::sum);
            };
            rig.force(ORIGIN, ChunkLevel.ENTITY_TICKING);
            assertThat(most).containsAllEntriesOf(Map.of(Venue.WORLDGEN_LANE, 1, Venue.LIGHT_LANE, 1, Venue.POOL, 3));
            assertThat(onServer).containsExactly(ChunkStatus.FULL);
            assertThat(lanesOverlapped).isTrue();
        }
    }

    @Property
    void aFallingCeilingFailsWhatIsAboveItAndStillDeliversWhatIsBelow(
            @ForAll("schedulers") Scheduler.Factory scheduler) {
        try (Rig rig = new Rig(options -> options.pyramids(Pyramids.V26_3).scheduler(scheduler))) {
            rig.generator = region -> rig.threads.spend(10_000);
            rig.level.addTicket(TicketType.FORCED, ORIGIN, 33);
            rig.level.addTicket(TicketType.FORCED, ORIGIN, 36);
            var full = rig.level.requestChunk(ORIGIN, ChunkStatus.FULL);
            var biomes = rig.level.requestChunk(ORIGIN, ChunkStatus.BIOMES);
            rig.level.idle(Duration.ofNanos(100_000));
            rig.level.removeTicket(TicketType.FORCED, ORIGIN, 33);
            rig.settle();
            assertThat(full).isCompletedWithValue(Optional.empty());
            assertThat(biomes.join().map(ChunkView::status)).contains(ChunkStatus.BIOMES);
            assertThat(rig.steps).noneMatch(step -> step.status().isOrAfter(ChunkStatus.TERRAIN));
            assertThat(rig.level.requestChunk(ORIGIN, ChunkStatus.TERRAIN)).isCompletedWithValue(Optional.empty());
        }
    }
}
