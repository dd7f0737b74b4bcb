package chunklab.idle;

import static chunklab.reports.records.IdleCause.LANE;
import static chunklab.reports.records.IdleCause.RESERVED_AREA;
import static chunklab.reports.records.IdleCause.SERVER_THREAD;
import static chunklab.reports.records.IdleCause.TOO_FEW_REQUESTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import chunklab.byo.SmallPyramids;
import chunklab.exec.Futures;
import chunklab.generation.Scheduler;
import chunklab.generators.Site;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.reports.records.IdleCause;
import chunklab.reports.records.SimulatedRun.Idle;
import chunklab.sim.QueueScheduler;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class IdleTimeTest {
    /** Of a square of 10 by 10 chunks, on 16 workers. */
    private static List<Idle> idle(Scheduler.Factory scheduler, int inFlight, ToLongFunction<ChunkStatus> nanos)
            throws IOException {
        Site site = new Site(scheduler, SmallPyramids.PYRAMIDS, new ChunkPos(0, 0), false);
        return IdleRun.of(site, 16, (chunk, step) -> nanos.applyAsLong(step.status()), level -> {
                    List<CompletableFuture<?>> answers = new ArrayList<>();
                    for (int at = 0; at < 100; at++) {
                        ChunkPos chunk = new ChunkPos(at % 10, at / 10);
                        level.addTicket(TicketType.FORCED, chunk, ChunkLevel.FULL);
                        answers.add(level.requestChunk(chunk, ChunkStatus.FULL));
                        if (answers.size() == inFlight) {
                            level.await(CompletableFuture.anyOf(answers.toArray(CompletableFuture[]::new)));
                            answers.removeIf(CompletableFuture::isDone);
                        }
                    }
                    level.await(Futures.all(answers));
                })
                .idle();
    }

    private static Idle blamedOn(IdleCause cause, List<Idle> idle) {
        return idle.stream().filter(one -> one.cause() == cause).findFirst().orElseThrow();
    }

    static Stream<Arguments> bottlenecks() {
        return Stream.of(
                arguments(Scheduler.LANE, "features", 64, LANE),
                arguments(Scheduler.LANE, "light", 64, LANE),
                arguments(QueueScheduler.SERIAL, "features", 64, LANE),
                arguments(Bottlenecked.FEATURES_ON_A_LANE, "features", 64, LANE),
                arguments(Bottlenecked.FEATURES_ON_TWO_LANES, "features", 64, LANE),
                arguments(Bottlenecked.ALL_ON_ONE_LANE, "terrain", 64, LANE),
                // More requests would only join the queue, so these are not too few.
                arguments(Bottlenecked.ALL_ON_ONE_LANE, "terrain", 6, LANE),
                arguments(Scheduler.AREA, "full", 6, SERVER_THREAD),
                arguments(Scheduler.AREA, "full", 64, SERVER_THREAD),
                arguments(Bottlenecked.NO_POOL, "terrain", 64, SERVER_THREAD),
                arguments(QueueScheduler.PARALLEL, "features", 64, RESERVED_AREA),
                arguments(Scheduler.AREA, "features", 64, RESERVED_AREA),
                arguments(Scheduler.AREA, "terrain", 1, TOO_FEW_REQUESTS),
                arguments(Scheduler.LANE, "terrain", 1, TOO_FEW_REQUESTS));
    }

    @ParameterizedTest
    @MethodSource("bottlenecks")
    void aKnownBottleneckIsTheCauseOfMostIdleTime(
            Scheduler.Factory scheduler, String dearStep, int inFlight, IdleCause cause) throws IOException {
        List<Idle> idle = idle(scheduler, inFlight, step -> step.name().equalsIgnoreCase(dearStep) ? 1000 : 0);
        Idle blamed = blamedOn(cause, idle);
        assertThat(blamed.workers())
                .as("%s", idle)
                .isGreaterThan(0.7 * idle.stream().mapToDouble(Idle::workers).sum());
        assertThat(blamed.step()).isEqualTo(cause == TOO_FEW_REQUESTS ? null : dearStep);
    }

    @Test
    void schedulersThatOnlyReserveAreasAreNeverSaidToHaveALane() throws IOException {
        for (Scheduler.Factory scheduler : List.of(Scheduler.AREA, QueueScheduler.PARALLEL)) {
            List<Idle> idle =
                    idle(scheduler, 50, step -> step == ChunkStatus.FULL ? 1 : step == ChunkStatus.TERRAIN ? 700 : 200);
            assertThat(blamedOn(LANE, idle).workers()).isZero();
            assertThat(blamedOn(RESERVED_AREA, idle).workers()).isPositive();
        }
    }
}
