package chunklab.sim;

import static chunklab.pyramid.ChunkStatus.FEATURES;
import static chunklab.pyramid.ChunkStatus.LIGHT;
import static chunklab.pyramid.ChunkStatus.TERRAIN;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueueSchedulerTest {
    @Test
    void aStepWaitsForAnEarlierOneThatIsItselfWaiting() {
        assertThat(starts(QueueScheduler.PARALLEL, FEATURES)).containsExactly(0L, 1L, 2L, 0L);
        assertThat(starts(QueueScheduler.SERIAL, FEATURES)).containsExactly(0L, 1L, 2L, 3L);
        assertThat(starts(Scheduler.AREA, FEATURES)).containsExactly(0L, 1L, 0L, 0L);
    }

    @Test
    void lightWaitsForTerrainNearbyIfThePyramidHasNotSeenToThat() {
        for (Scheduler.Factory queue : List.of(QueueScheduler.PARALLEL, QueueScheduler.SERIAL)) {
            assertThat(starts(queue, TERRAIN, LIGHT, TERRAIN, TERRAIN)).containsExactly(0L, 1L, 2L, 0L);
        }
    }

    /** Of four steps that take one unit of time each. Only the first three are near, each to the next. */
    private static List<Long> starts(Scheduler.Factory factory, ChunkStatus... steps) {
        List<Integer> xs = List.of(0, 2, 4, 20);
        List<Long> starts = new ArrayList<>(Collections.nCopies(xs.size(), -1L));
        try (VirtualCores threads = new VirtualCores(4)) {
            Scheduler scheduler = factory.create(threads, Pyramids.V26_3.levels());
            for (int x : xs) {
                Scheduler.Place place = new Scheduler.Place(new ChunkPos(x, 0), () -> 0);
                scheduler.runStep(new Scheduler.Step(
                        Pyramids.V26_3.generation().step(steps[xs.indexOf(x) % steps.length]), place, place, radius -> {
                            starts.set(xs.indexOf(x), threads.nanoTime());
                            threads.spend(1);
                        }));
            }
        }
        return starts;
    }
}
