package chunklab.idle;

import static chunklab.reports.records.IdleCause.LANE;
import static chunklab.reports.records.IdleCause.RESERVED_AREA;
import static chunklab.reports.records.IdleCause.TOO_FEW_REQUESTS;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.byo.SmallPyramids;
import chunklab.check.Registry;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    /** With 6 requests at a lane or the server thread, more would only join the queue, so they are not too few. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lane                  | features | 64 | LANE
            lane                  | light    | 64 | LANE
            serial-queue          | features | 64 | LANE
            FEATURES_ON_A_LANE    | features | 64 | LANE
            FEATURES_ON_TWO_LANES | features | 64 | LANE
            ALL_ON_ONE_LANE       | terrain  | 64 | LANE
            ALL_ON_ONE_LANE       | terrain  | 6  | LANE
            area                  | full     | 6  | SERVER_THREAD
            area                  | full     | 64 | SERVER_THREAD
            NO_POOL               | terrain  | 64 | SERVER_THREAD
            queue                 | features | 64 | RESERVED_AREA
            area                  | features | 64 | RESERVED_AREA
            area                  | terrain  | 1  | TOO_FEW_REQUESTS
            lane                  | terrain  | 1  | TOO_FEW_REQUESTS
            """)
    void aKnownBottleneckIsTheCauseOfMostIdleTime(String name, String dearStep, int inFlight, IdleCause cause)
            throws IOException {
        Scheduler.Factory scheduler = name.matches("[A-Z_]+") ? Bottlenecked.valueOf(name) : Registry.scheduler(name);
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
