package chunklab.byo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.check.PipelineInvariants;
import chunklab.check.Registry;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.harness.SeedHook;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BringYourOwnTest {
    /** Sends steps of one status straight to the pool, telling them that they have the chunks around to themselves. */
    private record Reckless(ChunkStatus unguarded) implements Scheduler.Factory {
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
                    if (step.step().status() == unguarded) {
                        threads.workers().execute(() -> step.body().accept(1));
                    } else {
                        serial.runStep(step);
                    }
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

    @ParameterizedTest
    @EnumSource(names = {"FEATURES", "LIGHT"})
    void aSchedulerThatLetsAWriteOrAReadOverlapAWriteIsCaught(ChunkStatus unguarded) {
        assertThatThrownBy(() ->
                        PipelineInvariants.checkAll(new Reckless(unguarded), SmallPyramids.PYRAMIDS, SeedHook.SEED, 50))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(unguarded + " of", "FEATURES", "ran at the same time as", "reckless");
    }

    @Test
    void aFailureComesShrunkWithALineThatReplaysIt() {
        Reckless reckless = new Reckless(ChunkStatus.FEATURES);
        String error = catchThrowable(
                        () -> PipelineInvariants.checkAll(reckless, SmallPyramids.PYRAMIDS, SeedHook.SEED, 50))
                .getMessage();
        String trial = error.substring(error.indexOf('"') + 1, error.lastIndexOf('"'));

        assertThat(trial).as("two workers and one request at the origin").matches("STEPS/-?\\d+/2/[^/]*/0,0,\\d,0,0");
        assertThatThrownBy(() -> PipelineInvariants.replay(reckless, SmallPyramids.PYRAMIDS, trial))
                .hasMessage(error);
        PipelineInvariants.replay(Registry.scheduler("serial"), SmallPyramids.PYRAMIDS, trial);
    }

    @Test
    void anUnknownNameIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> Registry.scheduler("fast")).hasMessageContaining("lane, area, serial");
    }
}
