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

import chunklab.check.PipelineInvariants;
import chunklab.generation.Scheduler;
import chunklab.harness.SeedHook;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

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

    /** The wait may be shared between two steps. */
    @Property
    void aPyramidIsAcceptedOnlyIfLightWaitsForEveryFeatureThatCanWriteToItsChunk(
            @ForAll @IntRange(max = 3) int written,
            @ForAll @IntRange(max = 2) int awaitedFirst,
            @ForAll @IntRange(max = 2) int awaitedByLight) {
        ChunkPyramid.Builder builder = upToFeatures(Venue.WORLDGEN_LANE, written, written)
                .step(INITIALIZE_LIGHT, Venue.LIGHT_LANE)
                .requires(FEATURES, awaitedFirst)
                .step(LIGHT, Venue.LIGHT_LANE)
                .requires(INITIALIZE_LIGHT, awaitedByLight);
        int awaited = awaitedFirst + awaitedByLight;
        if (awaited >= written) {
            assertThat(finish(builder).radius()).isEqualTo(awaited + written);
        } else {
            assertThatThrownBy(() -> finish(builder))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll(
                            "FEATURES writes within radius " + written,
                            "LIGHT waits for FEATURES only within radius " + awaited);
        }
    }

    @Example
    void aPyramidThatWritesIntoFullChunksIsRefused() {
        assertThatThrownBy(() -> finish(upToFeatures(Venue.WORLDGEN_LANE, 1, 1)))
                .hasMessageContaining("FULL waits for FEATURES only within radius 0");
        assertThatThrownBy(() -> finish(upToFeatures(Venue.WORLDGEN_LANE, 0, 0)
                        .step(LIGHT, Venue.LIGHT_LANE)
                        .step(SPAWN, Venue.WORLDGEN_LANE)
                        .requires(LIGHT, 1)
                        .writes(1)))
                .hasMessageContaining("FULL waits for SPAWN only within radius 0");
    }

    @Example
    void aPyramidThatDecoratesChunksBeforeTheirTerrainIsRefused() {
        assertThatThrownBy(() -> finish(upToFeatures(Venue.WORLDGEN_LANE, 1, 2)
                        .step(LIGHT, Venue.LIGHT_LANE)
                        .requires(FEATURES, 2)))
                .hasMessageContainingAll("FEATURES waits for TERRAIN only within radius 1", "could write over");
    }

    /** It cannot be refused, since a scheduler that reserves areas runs it soundly. */
    @Example
    void aPyramidThatForksFeaturesToThePoolIsCaughtUnderTheLaneScheduler() {
        Pyramids forked = Pyramids.of(
                "forked",
                finish(upToFeatures(Venue.POOL, 1, 1)
                        .step(LIGHT, Venue.LIGHT_LANE)
                        .requires(FEATURES, 1)));
        assertThatThrownBy(() -> PipelineInvariants.checkAll(Scheduler.LANE, forked, SeedHook.SEED, 50))
                .hasMessageContainingAll("FEATURES", "ran at the same time as");
    }
}
