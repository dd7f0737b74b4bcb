package chunklab.pyramid;

import static chunklab.pyramid.ChunkStatus.BIOMES;
import static chunklab.pyramid.ChunkStatus.CARVERS;
import static chunklab.pyramid.ChunkStatus.FEATURES;
import static chunklab.pyramid.ChunkStatus.FULL;
import static chunklab.pyramid.ChunkStatus.INITIALIZE_LIGHT;
import static chunklab.pyramid.ChunkStatus.LIGHT;
import static chunklab.pyramid.ChunkStatus.NOISE;
import static chunklab.pyramid.ChunkStatus.SPAWN;
import static chunklab.pyramid.ChunkStatus.STRUCTURE_REFERENCES;
import static chunklab.pyramid.ChunkStatus.STRUCTURE_STARTS;
import static chunklab.pyramid.ChunkStatus.SURFACE;
import static chunklab.pyramid.ChunkStatus.TERRAIN;

import java.util.EnumSet;

/** One version of the pipeline: a pyramid for chunks that must be generated, and one for chunks that are on disk. */
public record Pyramids(String name, ChunkPyramid generation, ChunkPyramid loading) {
    private static final int MAX_STRUCTURE_DISTANCE = 8;

    public static final Pyramids V26_3 = of("26.3", withOneTerrainStep());

    /** The twelve statuses of 1.21 to 26.2. */
    public static final Pyramids V1_21 = of("1.21", withThreeTerrainSteps());

    /** Implement this and list it under {@code META-INF/services} for the harness to know your pyramids by name. */
    public interface Provider {
        Pyramids pyramids();
    }

    public Pyramids {
        if (!generation.statuses().equals(loading.statuses())) {
            throw new IllegalArgumentException("the two pyramids must have the same steps");
        }
        for (ChunkStep load : loading.steps()) {
            for (ChunkStatus needed : load.accumulatedDependencies()) {
                if (load.accumulatedRadiusOf(needed)
                        > generation.step(load.status()).accumulatedRadiusOf(needed)) {
                    throw new IllegalArgumentException(
                            "loading " + load.status() + " needs " + needed + " farther out than generating it does");
                }
            }
        }
    }

    /**
     * Derives the loading pyramid as the game has it. A saved chunk passes through most steps with nothing to do: only
     * STRUCTURE_STARTS, the two light steps and FULL run, and only LIGHT needs neighbours.
     */
    public static Pyramids of(String name, ChunkPyramid generation) {
        ChunkPyramid.Builder loading = ChunkPyramid.builder();
        for (ChunkStep step : generation.steps().subList(1, generation.steps().size())) {
            boolean hasBody =
                    EnumSet.of(STRUCTURE_STARTS, INITIALIZE_LIGHT, LIGHT, FULL).contains(step.status());
            loading.step(step.status(), hasBody ? step.venue() : Venue.NOWHERE);
            if (step.status() == LIGHT) {
                ChunkStatus parent = step.directDependencies().get(0);
                loading.requires(parent, ChunkStep.radiusOf(step.directDependencies(), parent));
            }
        }
        return new Pyramids(name, generation, loading.build());
    }

    /** The same statuses for a level that does not generate: no step has work to do, or needs a neighbour. */
    public Pyramids withoutWork() {
        ChunkPyramid.Builder flat = ChunkPyramid.builder();
        for (ChunkStatus status : loading.statuses().subList(1, loading.steps().size())) {
            flat.step(status, status == FULL ? Venue.SERVER_THREAD : Venue.NOWHERE);
        }
        return of(name, flat.build());
    }

    public ChunkLevel levels() {
        return new ChunkLevel(generation);
    }

    private static ChunkPyramid.Builder upToBiomes() {
        return ChunkPyramid.builder()
                .step(STRUCTURE_STARTS, Venue.WORLDGEN_LANE)
                .step(STRUCTURE_REFERENCES, Venue.WORLDGEN_LANE)
                .requires(STRUCTURE_STARTS, MAX_STRUCTURE_DISTANCE)
                .step(BIOMES, Venue.POOL)
                .requires(STRUCTURE_STARTS, MAX_STRUCTURE_DISTANCE);
    }

    /** A step that changes blocks, and sees {@code neighbours} within {@code radius} and every structure near it. */
    private static ChunkPyramid.Builder writing(
            ChunkPyramid.Builder pyramid, int writeRadius, ChunkStatus neighbours, int radius) {
        return pyramid.requires(STRUCTURE_STARTS, MAX_STRUCTURE_DISTANCE)
                .requires(neighbours, radius)
                .writes(writeRadius);
    }

    private static ChunkPyramid afterTerrain(ChunkPyramid.Builder pyramid, ChunkStatus terrain) {
        return writing(pyramid.step(FEATURES, Venue.WORLDGEN_LANE), 1, terrain, 1)
                .step(INITIALIZE_LIGHT, Venue.LIGHT_LANE)
                .step(LIGHT, Venue.LIGHT_LANE)
                .requires(INITIALIZE_LIGHT, 1)
                .step(SPAWN, Venue.WORLDGEN_LANE)
                .requires(BIOMES, 1)
                .step(FULL, Venue.SERVER_THREAD)
                .build();
    }

    private static ChunkPyramid withOneTerrainStep() {
        return afterTerrain(writing(upToBiomes().step(TERRAIN, Venue.POOL), 0, BIOMES, 1), TERRAIN);
    }

    private static ChunkPyramid withThreeTerrainSteps() {
        ChunkPyramid.Builder pyramid = upToBiomes();
        writing(pyramid.step(NOISE, Venue.POOL), 0, BIOMES, 1);
        writing(pyramid.step(SURFACE, Venue.WORLDGEN_LANE), 0, BIOMES, 1);
        writing(pyramid.step(CARVERS, Venue.WORLDGEN_LANE), 0, SURFACE, 0);
        return afterTerrain(pyramid, CARVERS);
    }

    @Override
    public String toString() {
        return name;
    }
}
