package chunklab.generation;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import chunklab.check.PipelineInvariants;
import chunklab.check.PipelineRun;
import chunklab.check.Workload;
import chunklab.chunk.ChunkView;
import chunklab.generators.Places;
import chunklab.generators.Site;
import chunklab.generators.Workloads;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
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
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** These hold for any scheduler. {@code -Dchunklab.scheduler} and {@code .game} name just one. */
class PipelineProperties {
    enum Situation {
        THE_EDGE_OF_THE_WORLD,
        A_RANDOM_PYRAMID,
        A_WITHDRAWN_TICKET,
        STEPS_SIDE_BY_SIDE
    }

    @Provide
    Arbitrary<Scheduler.Factory> schedulers() {
        return Site.schedulers();
    }

    @Provide
    Arbitrary<Site> sites() {
        return Site.any(Workloads.SPREAD);
    }

    @Provide
    Arbitrary<Site> sitesOf26_3() {
        return Site.on(Arbitraries.just(Pyramids.V26_3), 0);
    }

    @Provide
    Arbitrary<Workload> workloads() {
        return Workloads.any();
    }

    private static void checkEveryInvariant(Site site, Workload workload) {
        PipelineRun run = new PipelineRun(
                site.scheduler(),
                site.pyramids(),
                workload.movedBy(site.centre().x(), site.centre().z()));
        PipelineInvariants.checkSteps(run);
        if (site.scheduler() == Scheduler.AREA) {
            PipelineInvariants.reservationsNeverOverlap(run);
        }
        Tried.reach(Situation.THE_EDGE_OF_THE_WORLD, site.atTheEdge());
        Tried.reach(Situation.A_RANDOM_PYRAMID, site.hasARandomPyramid());
        Tried.reach(Situation.A_WITHDRAWN_TICKET, workload.requests().stream().anyMatch(Workload.Request::withdrawn));
        Tried.reach(Situation.STEPS_SIDE_BY_SIDE, PipelineInvariants.conflictingStepsNeverOverlap(run) > 1);
    }

    /** Each run is also held to its ceilings, its answers and its claims. */
    @Property(tries = 70)
    @Reaches(Situation.class)
    void eachStepRunsOnceAndOnlyWithItsDependenciesMet(
            @ForAll("sites") Site site, @ForAll("workloads") Workload workload) {
        checkEveryInvariant(site, workload);
    }

    /** Adds a row of FULL chunks, so that one is lit while the features of the next are still being placed. */
    @Property(tries = 60)
    void conflictingStepsNeverOverlap(@ForAll("sites") Site site, @ForAll("workloads") Workload workload) {
        List<Workload.Request> requests = new ArrayList<>(workload.requests());
        for (int x = -Workloads.SPREAD; x <= Workloads.SPREAD; x++) {
            requests.add(new Workload.Request(x, 0, 0, 0, false));
        }
        checkEveryInvariant(site, new Workload(workload.workers(), workload.delays(), requests));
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

    @Provide
    Arbitrary<Optional<ChunkPos>> failingTerrain() {
        return Places.within(2).optional(0.5);
    }

    @Property(tries = 40)
    void fullTaskClaims529HoldersBeforeAnyStepRunsAndNoneAfterEvenIfOneFails(
            @ForAll("sitesOf26_3") Site site, @ForAll("failingTerrain") Optional<ChunkPos> offset) {
        Optional<ChunkPos> failing = offset.map(site::at);
        RuntimeException planted = new IllegalStateException();
        try (Rig rig = new Rig(options -> options.pyramids(site.pyramids()).scheduler(site.scheduler()))) {
            rig.generator = region -> {
                if (region.step().status() == ChunkStatus.TERRAIN && failing.equals(Optional.of(region.centre()))) {
                    throw planted;
                }
            };
            rig.level.addTicket(TicketType.FORCED, site.centre(), ChunkLevel.FULL);
            LoadCounter counter = rig.level.countLoads();
            assertThat(rig.level.stats().claimedHolders()).isEqualTo(529);
            assertThat(rig.steps).isEmpty();
            rig.settle();
            assertThat(List.of(
                            rig.level.stats().claimedHolders(),
                            rig.level.stats().tasks(),
                            counter.remaining()))
                    .containsOnly(0);
            assertThat(counter.done().isCompletedExceptionally()).isEqualTo(failing.isPresent());
            assertThat(rig.failures)
                    .extracting(Failure::chunk, Failure::cause)
                    .isEqualTo(
                            failing.stream().map(chunk -> tuple(chunk, planted)).toList());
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
