package chunklab.idle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.byo.SmallPyramids;
import chunklab.exec.Futures;
import chunklab.generation.Scheduler;
import chunklab.generators.Places;
import chunklab.generators.Site;
import chunklab.generators.SoundPyramids;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.reports.records.IdleCause;
import chunklab.reports.records.SimulatedRun.Idle;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongBiFunction;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class IdleTimeProperties {
    private static final int SPREAD = 3;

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
        IdleRun run = run(
                site, List.of(requests), workers, (chunk, step) -> costs.get(steps.getAndIncrement() % costs.size()));
        List<Idle> idle = run.idle();

        assertThat(idle.stream().mapToDouble(Idle::workers).sum() * run.lastEnd)
                .isCloseTo((double) (workers * run.lastEnd - run.busyNanos), within(0.01));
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
        // These are beyond the ring that the first request starts tasks for, and need the terrain of its chunk.
        List<ChunkPos> later = List.of(new ChunkPos(2, 0), new ChunkPos(-2, 0), new ChunkPos(0, 2));
        assertThat(idleForANeighbour(later) - idleForANeighbour(List.of())).isCloseTo(3, within(0.001));
    }

    /** The centre is asked for first, and its terrain is the one step that takes any time. */
    private static double idleForANeighbour(List<ChunkPos> later) throws IOException {
        ChunkPos centre = new ChunkPos(0, 0);
        IdleRun run = run(
                new Site(Scheduler.AREA, SmallPyramids.PYRAMIDS, centre, false),
                List.of(List.of(centre), later),
                60,
                (chunk, step) -> chunk.equals(centre) && step.status() == ChunkStatus.TERRAIN ? 1_000_000 : 0);
        return run.idle().stream()
                .filter(idle -> idle.cause() == IdleCause.NEIGHBOURS_STEP)
                .mapToDouble(Idle::workers)
                .sum();
    }

    /** Each wave of requests is made a nanosecond after the one before. */
    private static IdleRun run(
            Site site, List<List<ChunkPos>> waves, int workers, ToLongBiFunction<ChunkPos, ChunkStep> costs)
            throws IOException {
        return IdleRun.of(site, workers, costs, level -> {
            List<CompletableFuture<?>> answers = new ArrayList<>();
            for (List<ChunkPos> wave : waves) {
                wave.forEach(chunk -> level.addTicket(TicketType.FORCED, site.at(chunk), ChunkLevel.FULL));
                wave.forEach(chunk -> answers.add(level.requestChunk(site.at(chunk), ChunkStatus.FULL)));
                level.idle(Duration.ofNanos(1));
            }
            level.await(Futures.all(answers));
        });
    }
}
