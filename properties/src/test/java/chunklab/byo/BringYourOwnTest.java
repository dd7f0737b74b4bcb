package chunklab.byo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.check.PipelineInvariants;
import chunklab.check.Registry;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.harness.SeedHook;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.Pyramids;
import org.junit.jupiter.api.Test;

class BringYourOwnTest {
    /** Sends every step straight to the pool, so two chunks' features can write to one neighbour at once. */
    private static final class Reckless implements Scheduler.Factory {
        @Override
        public String id() {
            return "reckless";
        }

        @Override
        public Scheduler create(Threads threads, ChunkLevel levels) {
            Scheduler serial = new SerialScheduler(threads, levels);
            return new Scheduler() {
                @Override
                public void runWalk(Place chunk, Runnable walk) {
                    serial.runWalk(chunk, walk);
                }

                @Override
                public void runStep(Step step) {
                    threads.workers().execute(() -> serial.runStep(step));
                }

                @Override
                public void onLevelChange(ChunkPos chunk, int level) {
                    serial.onLevelChange(chunk, level);
                }
            };
        }
    }

    @Test
    void aRegisteredSchedulerIsFoundByNameAndKeepsEveryInvariant() {
        assertThat(Registry.pyramids("small")).isSameAs(SmallPyramids.PYRAMIDS);
        PipelineInvariants.checkAll(Registry.scheduler("serial"), Registry.pyramids("small"), SeedHook.SEED, 20);
    }

    @Test
    void aSchedulerThatLetsFeaturesOverlapIsCaught() {
        assertThatThrownBy(() -> PipelineInvariants.checkAll(new Reckless(), Pyramids.V26_3, SeedHook.SEED, 50))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("FEATURES", "ran at the same time as", "reckless");
    }

    @Test
    void anUnknownNameIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> Registry.scheduler("fast")).hasMessageContaining("lane, area, serial");
    }
}
