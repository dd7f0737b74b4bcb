package chunklab.sample;

import chunklab.chunk.BlockState;
import chunklab.generation.WorldGenRegion;

/** Biomes, and the three terrain passes. Each pass writes only to its own chunk. */
record Terrain(Noise hills, Noise climate, Noise grain, Noise caverns, Noise tunnelsA, Noise tunnelsB) {
    static final int SEA_LEVEL = 63;
    static final String FOREST = "minecraft:forest";
    static final String PLAINS = "minecraft:plains";

    private static final String OCEAN = "minecraft:ocean";
    private static final String BEACH = "minecraft:beach";
    private static final int LAVA_LEVEL = -55;
    private static final int CAVE_CELL = 4;

    Terrain(Noise world) {
        this(world.fork(1), world.fork(2), world.fork(3), world.fork(4), world.fork(5), world.fork(6));
    }

    /** The y just above the ground, before caves are cut. */
    int groundHeight(int x, int z) {
        return (int) (69 + 30 * hills.octaves(5, x / 120.0, z / 120.0));
    }

    void biomes(WorldGenRegion region) {
        forEachColumn(region, 4, (x, z) -> {
            int ground = groundHeight(x, z);
            String land = climate.octaves(2, x / 90.0, z / 90.0) > 0 ? FOREST : PLAINS;
            String surface = ground < SEA_LEVEL - 2 ? OCEAN : ground <= SEA_LEVEL ? BEACH : land;
            for (int y = region.minY(); y < region.minY() + region.height(); y += 4) {
                boolean inCave = y < ground - 30 && climate.at(x / 70.0, y / 40.0, z / 70.0) > 0.5;
                region.setBiome(x, y, z, inCave ? "minecraft:dripstone_caves" : surface);
            }
        });
    }

    void noise(WorldGenRegion region) {
        forEachColumn(region, 1, (x, z) -> {
            int ground = groundHeight(x, z);
            for (int y = region.minY(); y < Math.max(ground, SEA_LEVEL); y++) {
                region.setBlock(x, y, z, y >= ground ? Blocks.WATER : rock(x, y, z, y - region.minY()));
            }
        });
    }

    private BlockState rock(int x, int y, int z, int aboveBottom) {
        if (aboveBottom < 5 && grain.pick(x, y, z, 5) >= aboveBottom) {
            return Blocks.BEDROCK;
        }
        return y < 0 || (y < 8 && grain.pick(x, y, z, 8) >= y) ? Blocks.DEEPSLATE : Blocks.STONE;
    }

    void surface(WorldGenRegion region) {
        forEachColumn(region, 1, (x, z) -> {
            int ground = groundHeight(x, z);
            // The biome is sampled a little way off, maybe in a neighbour, which roughens the borders.
            String biome = region.biome(x + grain.pick(x, 1, z, 5) - 2, ground, z + grain.pick(x, 2, z, 5) - 2);
            boolean sandy = ground < SEA_LEVEL || biome.equals(OCEAN) || biome.equals(BEACH);
            for (int depth = 2 + grain.pick(x, 0, z, 2); depth >= 0; depth--) {
                BlockState soil = depth == 0 ? Blocks.GRASS_BLOCK : Blocks.DIRT;
                region.setBlock(x, ground - 1 - depth, z, sandy ? Blocks.SAND : soil);
            }
        });
    }

    /** Samples the cave field on a coarse grid and interpolates, as the game does with its density. */
    void carve(WorldGenRegion region) {
        int bottom = region.minY() + 5;
        int side = 16 / CAVE_CELL + 1;
        int layers = (100 - bottom) / CAVE_CELL + 2;
        double[][][] field = new double[side][side][layers];
        for (int i = 0; i < side * side * layers; i++) {
            int cellX = i % side;
            int cellZ = i / side % side;
            int cellY = i / (side * side);
            field[cellX][cellZ][cellY] = hollowness(
                    region.centre().x() * 16 + cellX * CAVE_CELL,
                    bottom + cellY * CAVE_CELL,
                    region.centre().z() * 16 + cellZ * CAVE_CELL);
        }
        double[] column = new double[layers];
        forEachColumn(region, 1, (x, z) -> {
            int cellX = (x & 15) / CAVE_CELL;
            int cellZ = (z & 15) / CAVE_CELL;
            for (int layer = 0; layer < layers; layer++) {
                double north = Noise.lerp(share(x & 15), field[cellX][cellZ][layer], field[cellX + 1][cellZ][layer]);
                double south =
                        Noise.lerp(share(x & 15), field[cellX][cellZ + 1][layer], field[cellX + 1][cellZ + 1][layer]);
                column[layer] = Noise.lerp(share(z & 15), north, south);
            }
            int ground = groundHeight(x, z);
            // Near the sea a roof stays on, so that no water hangs over a cave.
            int top = ground > SEA_LEVEL + 2 ? ground : ground - 8;
            for (int y = bottom; y < top; y++) {
                int layer = (y - bottom) / CAVE_CELL;
                if (Noise.lerp(share(y - bottom), column[layer], column[layer + 1]) > 0) {
                    BlockState hollow = grain.pick(x, y, z, 400) == 0 ? Blocks.GLOWSTONE : Blocks.AIR;
                    region.setBlock(x, y, z, y <= LAVA_LEVEL ? Blocks.LAVA : hollow);
                }
            }
        });
    }

    /** Above 0 inside a cave: a cavern, or a tunnel along the line where two noises are both near 0. */
    private double hollowness(int x, int y, int z) {
        double cavern = caverns.at(x / 28.0, y / 14.0, z / 28.0) - 0.55 - Math.max(0, y - 30) / 80.0;
        double offLine = Math.max(
                Math.abs(tunnelsA.at(x / 36.0, y / 22.0, z / 36.0)),
                Math.abs(tunnelsB.at(x / 36.0, y / 22.0, z / 36.0)));
        return Math.max(cavern, 0.12 - offLine);
    }

    private static double share(int offset) {
        return offset % CAVE_CELL / (double) CAVE_CELL;
    }

    private interface ColumnAction {
        void at(int x, int z);
    }

    private static void forEachColumn(WorldGenRegion region, int stride, ColumnAction action) {
        for (int dz = 0; dz < 16; dz += stride) {
            for (int dx = 0; dx < 16; dx += stride) {
                action.at(region.centre().x() * 16 + dx, region.centre().z() * 16 + dz);
            }
        }
    }
}
