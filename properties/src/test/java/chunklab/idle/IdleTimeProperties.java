package chunklab.idle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import chunklab.byo.SmallPyramids;
import chunklab.exec.Futures;
import chunklab.generation.ChunkGenerator;
import chunklab.generation.Scheduler;
import chunklab.generators.Places;
import chunklab.generators.Site;
import chunklab.generators.SoundPyramids;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.region.StorageOptions;
import chunklab.reports.records.IdleCause;
import chunklab.reports.records.SimulatedRun.Idle;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class IdleTimeProperties {
    private static final int SPREAD = 3;

    /** Gives each step its cost, and keeps its own account of the time, apart from the log's. */
    private static final class Meter implements LevelListener {
        final VirtualCores threads;
        final RunLog log;
        final ToLongFunction<ChunkStep> costs;
        long busyNanos;
        long lastEnd;

        Meter(VirtualCores threads, ToLongFunction<ChunkStep> costs) {
            this.threads = threads;
            this.log = new RunLog(threads);
            this.costs = costs;
        }

        @Override
        public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
            if (generating) {
                long nanos = costs.applyAsLong(step);
                busyNanos += threads.currentWorker() >= 0 ? nanos : 0;
                log.spend(chunk, step, nanos);
                lastEnd = threads.nanoTime();
            }
        }
    }

    @Provide
    Arbitrary<Site> sites() {
        return Site.on(SoundPyramids.any(), SPREAD);
    }

    @Provide
    Arbitrary<List<ChunkPos>> requests() {
        return Places.within(SPREAD).list().ofMinSize(1).ofMaxSize(8);
    }

    @Property(tries = 100)
    @Reaches(IdleCause.class)
    void theCausesAddUpToTheIdleTime(
            @ForAll("sites") Site site,
            @ForAll("requests") List<ChunkPos> requests,
            @ForAll @IntRange(min = 1, max = 32) int workers,
            @ForAll @Size(min = 1, max = 7) List<@IntRange(min = 1, max = 1000) Integer> costs)
            throws IOException {
        AtomicInteger steps = new AtomicInteger();
        Meter meter = run(site, List.of(requests), workers, step -> costs.get(steps.getAndIncrement() % costs.size()));
        List<Idle> idle = new IdleTime(meter.log).byCause();

        assertThat(idle.stream().mapToDouble(Idle::workers).sum() * meter.lastEnd)
                .isCloseTo((double) (workers * meter.lastEnd - meter.busyNanos), within(0.01));
        for (Idle one : idle) {
            assertThat(one.workers()).isNotNegative();
            if (site.scheduler() == Scheduler.AREA && one.cause() == IdleCause.LANE) {
                assertThat(one.workers()).isZero();
            }
            Tried.reach(one.cause(), one.workers() > 0);
        }
    }

    @Example
    void aRequestThatStartedNoStepOfItsOwnLeavesOneWorkerIdleForANeighbour() throws IOException {
        Site site = new Site(Scheduler.AREA, SmallPyramids.PYRAMIDS, new ChunkPos(0, 0), false);
        List<ChunkPos> corners = Stream.of(-1, 1)
                .flatMap(x -> Stream.of(new ChunkPos(x, -1), new ChunkPos(x, 1)))
                .toList();
        // The corners start terrain on 7 by 7, which is all that the 5 chunks between them need.
        Meter meter = run(
                site,
                List.of(corners, site.centre().square(1)),
                60,
                step -> step.status() == ChunkStatus.TERRAIN ? 1_000_000 : 0);

        assertThat(new IdleTime(meter.log).byCause())
                .filteredOn(idle -> idle.workers() > 0.001)
                .extracting(Idle::cause, idle -> Math.round(idle.workers()))
                .containsExactly(tuple(IdleCause.NEIGHBOURS_STEP, 5L), tuple(IdleCause.TOO_FEW_REQUESTS, 60L - 49 - 5));
    }

    /** Each wave of requests is made a nanosecond after the one before. */
    private static Meter run(Site site, List<List<ChunkPos>> waves, int workers, ToLongFunction<ChunkStep> costs)
            throws IOException {
        try (VirtualCores threads = new VirtualCores(workers)) {
            Meter meter = new Meter(threads, costs);
            Level level = Level.open(
                    Path.of("/world").toAbsolutePath(),
                    LevelOptions.of(ChunkGenerator.VOID)
                            .pyramids(site.pyramids())
                            .scheduler(meter.log.watching(site.scheduler()))
                            .threads(threads)
                            .storage(StorageOptions.defaults().with(new SimulatedDisk()))
                            .listener(meter));
            List<CompletableFuture<?>> answers = new ArrayList<>();
            for (List<ChunkPos> wave : waves) {
                wave.forEach(chunk -> level.addTicket(TicketType.FORCED, site.at(chunk), ChunkLevel.FULL));
                wave.forEach(chunk -> answers.add(level.requestChunk(site.at(chunk), ChunkStatus.FULL)));
                level.idle(Duration.ofNanos(1));
            }
            level.await(Futures.all(answers));
            return meter;
        }
    }
}
