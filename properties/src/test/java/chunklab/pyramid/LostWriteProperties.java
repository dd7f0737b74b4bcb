package chunklab.pyramid;

import static chunklab.pyramid.ChunkStatus.BIOMES;
import static chunklab.pyramid.ChunkStatus.FEATURES;
import static chunklab.pyramid.ChunkStatus.FULL;
import static chunklab.pyramid.ChunkStatus.INITIALIZE_LIGHT;
import static chunklab.pyramid.ChunkStatus.LIGHT;
import static chunklab.pyramid.ChunkStatus.SPAWN;
import static chunklab.pyramid.ChunkStatus.TERRAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.check.Guarantee;
import chunklab.check.PipelineInvariants;
import chunklab.check.SchedulerReport;
import chunklab.generation.Scheduler;
import chunklab.harness.Reaches;
import chunklab.harness.SeedHook;
import chunklab.harness.Seeded;
import chunklab.harness.Tried;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LostWriteProperties {
    private static ChunkPyramid.Builder upToFeatures(Venue venue, int terrainAwaited, int written) {
        return ChunkPyramid.builder()
                .step(BIOMES, Venue.POOL)
                .step(TERRAIN, Venue.POOL)
                .writes(0)
                .step(FEATURES, venue)
                .requires(TERRAIN, terrainAwaited)
                .requires(BIOMES, written)
                .writes(written);
    }

    private static ChunkPyramid finish(ChunkPyramid.Builder builder) {
        return builder.step(FULL, Venue.SERVER_THREAD).build();
    }

    private static final List<ChunkStatus> STEPS = List.of(TERRAIN, FEATURES, INITIALIZE_LIGHT, LIGHT, SPAWN, FULL);

    enum Situation {
        A_SOUND_PYRAMID_THAT_WRITES_TO_NEIGHBOURS,
        A_WAIT_THAT_TWO_STEPS_SHARE,
        ONLY_A_WRITE_BEYOND_WHAT_IS_READ,
        ONLY_A_WRITE_AFTER_LIGHT,
        ONLY_A_WRITE_AFTER_FULL
    }

    /** How far out a step waits for the one before it, and how far out it writes. */
    record Radii(int waits, int writes) {}

    @Provide
    Arbitrary<List<Radii>> radii() {
        return Combinators.combine(Arbitraries.of(0, 1, 1, 2), Arbitraries.of(-1, -1, 0, 0, 1, 1, 2))
                .as(Radii::new)
                .list()
                .ofSize(STEPS.size());
    }

    @Property(tries = 1000)
    @Reaches(Situation.class)
    void aPyramidIsAcceptedJustIfLightAndFullWaitForEveryStepThatCanWriteToTheirChunk(
            @ForAll("radii") List<Radii> radii) {
        ChunkPyramid.Builder builder = ChunkPyramid.builder().step(BIOMES, Venue.POOL);
        Set<Situation> faults = EnumSet.noneOf(Situation.class);
        boolean shared = false;
        for (int step = 0; step < STEPS.size(); step++) {
            ChunkStatus status = STEPS.get(step);
            int writes = radii.get(step).writes();
            builder.step(status, status == FULL ? Venue.SERVER_THREAD : Venue.WORLDGEN_LANE)
                    .requires(
                            step == 0 ? BIOMES : STEPS.get(step - 1),
                            radii.get(step).waits());
            if (writes < 0 || status == LIGHT || status == FULL) {
                continue;
            }
            builder.writes(writes);
            if (writes > radii.get(step).waits()) {
                faults.add(Situation.ONLY_A_WRITE_BEYOND_WHAT_IS_READ);
            }
            ChunkStatus next = status == SPAWN ? FULL : LIGHT;
            if (writes
                    > radii.subList(step + 1, STEPS.indexOf(next) + 1).stream()
                            .mapToInt(Radii::waits)
                            .sum()) {
                faults.add(next == FULL ? Situation.ONLY_A_WRITE_AFTER_FULL : Situation.ONLY_A_WRITE_AFTER_LIGHT);
            }
            shared |= writes > radii.get(step + 1).waits();
        }
        if (faults.isEmpty()) {
            ChunkPyramid pyramid = builder.build();
            assertThat(pyramid.radius())
                    .isEqualTo(radii.stream().mapToInt(Radii::waits).sum());
            Tried.reach(Situation.A_WAIT_THAT_TWO_STEPS_SHARE, shared);
            Tried.reach(
                    Situation.A_SOUND_PYRAMID_THAT_WRITES_TO_NEIGHBOURS,
                    pyramid.step(FEATURES).writeRadius() > 0);
        } else {
            assertThatThrownBy(builder::build).isInstanceOf(IllegalArgumentException.class);
            faults.forEach(fault -> Tried.reach(fault, faults.size() == 1));
        }
    }

    /** FEATURES sees far enough, but not the terrain that is still to come there. */
    @Example
    void aPyramidThatDecoratesChunksBeforeTheirTerrainIsRefusedWithTheNamesOfBothSteps() {
        assertThatThrownBy(() -> finish(upToFeatures(Venue.WORLDGEN_LANE, 1, 2)
                        .step(LIGHT, Venue.LIGHT_LANE)
                        .requires(FEATURES, 2)))
                .hasMessageContainingAll(FEATURES.name(), TERRAIN.name());
    }

    /** It cannot be refused, since a scheduler that reserves areas runs it soundly. */
    @Example
    @Seeded
    void aPyramidThatForksFeaturesToThePoolIsCaughtUnderTheLaneScheduler() {
        Pyramids forked = Pyramids.of(
                "forked",
                finish(upToFeatures(Venue.POOL, 1, 1)
                        .step(LIGHT, Venue.LIGHT_LANE)
                        .requires(FEATURES, 1)));
        Tried.count(30, Tried.CASE);
        assertThat(PipelineInvariants.judge(Scheduler.LANE, forked, SeedHook.seed(), 30)
                        .ruling(Guarantee.CONFLICTS_NEVER_OVERLAP)
                        .standing())
                .isEqualTo(SchedulerReport.Standing.BROKEN);
    }
}
