package chunklab.generation;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.level.Failure;
import chunklab.level.Rig;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class WorldGenRegionTest {

    /** Runs a body as one step of the chunk at the origin. */
    private static Rig during(ChunkStatus status, Scheduler.Factory scheduler, Consumer<WorldGenRegion> body) {
        try (Rig rig = new Rig(options -> options.pyramids(Pyramids.V26_3).scheduler(scheduler))) {
            rig.generator = region -> {
                if (region.centre().equals(ORIGIN) && region.step().status() == status) {
                    body.accept(region);
                }
            };
            rig.force(ORIGIN, ChunkLevel.FULL);
            return rig;
        }
    }

    @Test
    void aReadThatTheDependenciesDoNotCoverNamesTheStepTheChunkAndBothStatuses() {
        assertThat(during(ChunkStatus.FEATURES, Scheduler.LANE, region -> region.biome(32, 0, 0)).failures)
                .singleElement()
                .asString()
                .contains("FEATURES", "(2, 0)", "BIOMES", "STRUCTURE_STARTS");
    }

    @Test
    void aReadOutsideTheWriteZoneOnlyWarnsAndNamesTheFeature() {
        Rig rig = during(ChunkStatus.FEATURES, Scheduler.LANE, region -> {
            region.block(31, 0, 0);
            region.setCurrentlyGenerating("giant tree");
            region.block(32, 0, 0);
            region.block(33, 0, 0);
        });
        assertThat(rig.warnings).singleElement().asString().contains("giant tree", "(2, 0)");
        assertThat(rig.failures).isEmpty();
    }

    @Test
    void aStepThatHasReservedNoBlocksIsWarnedOfReadingEvenItsOwn() {
        assertThat(during(ChunkStatus.BIOMES, Scheduler.AREA, region -> region.block(0, 0, 0)).warnings)
                .singleElement()
                .asString()
                .contains("BIOMES", "(0, 0)");
    }

    @Test
    void biomesCannotChangeOnceNeighboursMayReadThem() {
        assertThat(during(ChunkStatus.FEATURES, Scheduler.AREA, region -> region.setBiome(0, 0, 0, "a:b")).failures)
                .singleElement()
                .extracting(Failure::cause)
                .isInstanceOf(IllegalStateException.class);
    }
}
