package chunklab.generation;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.level.Rig;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import java.util.function.Consumer;
import net.jqwik.api.Example;

class WorldGenRegionProperties {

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

    @Example
    void aReadThatTheDependenciesDoNotCoverThrows() {
        assertThat(during(ChunkStatus.FEATURES, Scheduler.LANE, region -> region.biome(32, 0, 0)).failures)
                .singleElement()
                .asString()
                .contains(
                        "FEATURES of chunk (0, 0)",
                        "(2, 0) at BIOMES",
                        "distance 2",
                        "sure of STRUCTURE_STARTS",
                        "[TERRAIN, TERRAIN,");
        assertThat(during(ChunkStatus.FEATURES, Scheduler.LANE, region -> region.structureStarts(new ChunkPos(0, -9)))
                        .failures)
                .singleElement()
                .asString()
                .contains("distance 9", "nothing");
    }

    @Example
    void aReadOutsideTheWriteZoneOnlyWarnsAndNamesTheFeature() {
        Rig rig = during(ChunkStatus.FEATURES, Scheduler.LANE, region -> {
            region.block(31, 0, 0);
            region.setCurrentlyGenerating("giant tree");
            region.block(32, 0, 0);
            region.block(33, 0, 0);
        });
        assertThat(rig.warnings).singleElement().asString().startsWith("giant tree read chunk (2, 0)");
        assertThat(rig.failures).isEmpty();
    }

    @Example
    void underTheAreaSchedulerAReadOfBlocksOutsideTheReservationThrows() {
        assertThat(during(ChunkStatus.TERRAIN, Scheduler.AREA, region -> region.biome(16, 0, 0)).failures)
                .isEmpty();
        assertThat(during(ChunkStatus.TERRAIN, Scheduler.AREA, region -> region.block(16, 0, 0)).failures)
                .singleElement()
                .asString()
                .contains("reserved radius of 0");
    }

    @Example
    void biomesCannotChangeOnceNeighboursMayReadThem() {
        assertThat(during(ChunkStatus.FEATURES, Scheduler.AREA, region -> region.setBiome(0, 0, 0, "a:b")).failures)
                .singleElement()
                .asString()
                .contains("only BIOMES may");
    }
}
