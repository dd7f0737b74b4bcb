package chunklab.byo;

import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;

/** Pyramids from outside the library: the game's shape with structures that reach one chunk, so a radius of 4. */
public final class SmallPyramids implements Pyramids.Provider {
    public static final Pyramids PYRAMIDS = Pyramids.of(
            "small",
            ChunkPyramid.builder()
                    .step(ChunkStatus.STRUCTURE_STARTS, Venue.WORLDGEN_LANE)
                    .step(ChunkStatus.STRUCTURE_REFERENCES, Venue.WORLDGEN_LANE)
                    .requires(ChunkStatus.STRUCTURE_STARTS, 1)
                    .step(ChunkStatus.BIOMES, Venue.POOL)
                    .step(ChunkStatus.TERRAIN, Venue.POOL)
                    .requires(ChunkStatus.BIOMES, 1)
                    .writes(0)
                    .step(ChunkStatus.FEATURES, Venue.WORLDGEN_LANE)
                    .requires(ChunkStatus.TERRAIN, 1)
                    .writes(1)
                    .step(ChunkStatus.INITIALIZE_LIGHT, Venue.LIGHT_LANE)
                    .step(ChunkStatus.LIGHT, Venue.LIGHT_LANE)
                    .requires(ChunkStatus.INITIALIZE_LIGHT, 1)
                    .step(ChunkStatus.FULL, Venue.SERVER_THREAD)
                    .build());

    @Override
    public Pyramids pyramids() {
        return PYRAMIDS;
    }
}
