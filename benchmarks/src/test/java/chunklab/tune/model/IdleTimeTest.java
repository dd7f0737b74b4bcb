package chunklab.tune.model;

import static chunklab.reports.records.IdleCause.LANE;
import static chunklab.reports.records.IdleCause.RESERVED_AREA;
import static chunklab.reports.records.IdleCause.SERVER_THREAD;
import static chunklab.reports.records.IdleCause.TOO_FEW_REQUESTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import chunklab.generation.Scheduler;
import chunklab.idle.IdleTime;
import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;
import chunklab.reports.records.IdleCause;
import chunklab.reports.records.SimulatedRun.Idle;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class IdleTimeTest {
    /** The game's shape without the structures, whose wide rings take most of a small run's time. */
    private static final Pyramids SMALL = Pyramids.of(
            "small",
            ChunkPyramid.builder()
                    .step(ChunkStatus.TERRAIN, Venue.POOL)
                    .writes(0)
                    .step(ChunkStatus.FEATURES, Venue.WORLDGEN_LANE)
                    .requires(ChunkStatus.TERRAIN, 1)
                    .writes(1)
                    .step(ChunkStatus.INITIALIZE_LIGHT, Venue.LIGHT_LANE)
                    .step(ChunkStatus.LIGHT, Venue.LIGHT_LANE)
                    .requires(ChunkStatus.INITIALIZE_LIGHT, 1)
                    .step(ChunkStatus.FULL, Venue.SERVER_THREAD)
                    .build());

    private static List<Idle> idle(Scheduler.Factory scheduler, String dearStep, int inFlight) {
        Experiment experiment = new Experiment(SMALL, scheduler, 16, Profiles.fixed(Map.of(dearStep, 10.0)), 1);
        Experiment.Logged run = experiment.logged(Order.ROWS, 8, inFlight);
        List<Idle> idle = new IdleTime(run.log()).byCause();
        assertThat(run.outcome().busyWorkers()
                        + idle.stream().mapToDouble(Idle::workers).sum())
                .isCloseTo(16, within(1e-6));
        return idle;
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
            Scheduler.Factory scheduler, String dearStep, int inFlight, IdleCause cause) {
        List<Idle> idle = idle(scheduler, dearStep, inFlight);
        Idle blamed = blamedOn(cause, idle);
        assertThat(blamed.workers())
                .as("%s", idle)
                .isGreaterThan(0.7 * idle.stream().mapToDouble(Idle::workers).sum());
        assertThat(blamed.step()).isEqualTo(cause == TOO_FEW_REQUESTS ? null : dearStep);
    }

    @Test
    void schedulersThatOnlyReserveAreasAreNeverSaidToHaveALane() {
        for (Scheduler.Factory scheduler : List.of(Scheduler.AREA, QueueScheduler.PARALLEL)) {
            Experiment experiment = new Experiment(SMALL, scheduler, 32, CostProfile.builtIn(), 1);
            List<Idle> idle =
                    new IdleTime(experiment.logged(Order.CHUNKY, 10, 50).log()).byCause();
            assertThat(blamedOn(LANE, idle).workers()).isZero();
            assertThat(blamedOn(RESERVED_AREA, idle).workers()).isPositive();
        }
    }
}
