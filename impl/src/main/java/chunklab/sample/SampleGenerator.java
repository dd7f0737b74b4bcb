package chunklab.sample;

import chunklab.generation.ChunkGenerator;
import chunklab.generation.WorldGenRegion;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Hills, seas, caves, ores, trees, ring walls and light, for the game's two pyramids. Unlike the game's generator, its
 * result does not depend on the order of steps: one seed gives the same bytes with any scheduler and any pool size.
 */
public final class SampleGenerator implements ChunkGenerator {
    private final Noise herds;
    private final Terrain terrain;
    private final Rings rings;
    private final Features features;

    public SampleGenerator(long seed) {
        Noise world = new Noise(seed);
        this.terrain = new Terrain(world);
        this.rings = new Rings(world.fork(7));
        this.features = new Features(world.fork(8));
        this.herds = world.fork(9);
    }

    @Override
    public void run(WorldGenRegion region) {
        switch (region.step().status()) {
            case STRUCTURE_STARTS -> rings.start(region);
            case STRUCTURE_REFERENCES -> rings.reference(region);
            case BIOMES -> terrain.biomes(region);
            case NOISE -> terrain.noise(region);
            case SURFACE -> terrain.surface(region);
            case CARVERS -> terrain.carve(region);
            case TERRAIN -> {
                terrain.noise(region);
                terrain.surface(region);
                terrain.carve(region);
            }
            case FEATURES -> {
                rings.build(region);
                features.place(region);
            }
            case LIGHT -> Lighting.light(region);
            case SPAWN -> spawn(region);
            case EMPTY, INITIALIZE_LIGHT, FULL -> {}
        }
    }

    private void spawn(WorldGenRegion region) {
        Random random = herds.randomFor(region.centre());
        for (int left = random.nextInt(10) == 0 ? 4 : 0; left > 0; left--) {
            int x = region.centre().x() * 16 + random.nextInt(16);
            int z = region.centre().z() * 16 + random.nextInt(16);
            int y = Blocks.aboveTerrain(region, x, z);
            if (region.biome(x, y, z).equals(Terrain.PLAINS)) {
                region.addEntity(new CompoundTag()
                        .putString("id", "minecraft:sheep")
                        .put("UUID", new Tag.IntArrayTag(random.ints(4).toArray()))
                        .put(
                                "Pos",
                                ListTag.of(Stream.of(x + 0.5, y + 0.0, z + 0.5)
                                        .map(Tag.DoubleTag::new)
                                        .toList())));
            }
        }
    }
}
