package chunklab.sample;

import chunklab.generation.WorldGenRegion;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import java.util.List;

/** The sample's structure: a ring wall several chunks across, with a bell in the middle. Each chunk builds its part. */
record Rings(Noise placement) {
    static final String ID = "chunklab:ring";

    /** One ring in each square of this many chunks. */
    private static final int SPACING = 12;

    private static final int MIN_RADIUS_BLOCKS = 18;
    private static final int MAX_RADIUS_BLOCKS = 40;

    void start(WorldGenRegion region) {
        ChunkPos chunk = region.centre();
        int cell = placement.pick(
                Math.floorDiv(chunk.x(), SPACING), 0, Math.floorDiv(chunk.z(), SPACING), SPACING * SPACING);
        if (cell == Math.floorMod(chunk.x(), SPACING) + SPACING * Math.floorMod(chunk.z(), SPACING)) {
            int radius =
                    MIN_RADIUS_BLOCKS + placement.pick(chunk.x(), 1, chunk.z(), MAX_RADIUS_BLOCKS - MIN_RADIUS_BLOCKS);
            region.putStructureStart(
                    ID,
                    new CompoundTag()
                            .putString("id", ID)
                            .putInt("ChunkX", chunk.x())
                            .putInt("ChunkZ", chunk.z())
                            .putInt("Radius", radius));
        }
    }

    void reference(WorldGenRegion region) {
        ChunkPos chunk = region.centre();
        List<ChunkPos> reaching = chunk
                .square(region.step().directDependencies().size() - 1)
                .stream()
                .filter(other -> other.distanceTo(chunk) * 16 - 8 <= radiusOf(region, other))
                .toList();
        if (!reaching.isEmpty()) {
            region.putStructureReferences(ID, reaching);
        }
    }

    void build(WorldGenRegion region) {
        ChunkPos chunk = region.centre();
        for (ChunkPos start : region.structureReferences(chunk).getOrDefault(ID, List.of())) {
            int radius = radiusOf(region, start);
            for (int column = 0; column < 16 * 16; column++) {
                int x = chunk.x() * 16 + column % 16;
                int z = chunk.z() * 16 + column / 16;
                int dx = x - (start.x() * 16 + 8);
                int dz = z - (start.z() * 16 + 8);
                int distance = (int) Math.round(Math.sqrt(dx * dx + dz * dz));
                if (distance == 0) {
                    Blocks.offer(region, x, Blocks.aboveTerrain(region, x, z), z, Blocks.BELL);
                } else if (distance == radius) {
                    int floor = Blocks.aboveTerrain(region, x, z);
                    Blocks.offer(region, x, floor - 1, z, Blocks.COBBLESTONE);
                    for (int up = placement.pick(x, 2, z, 3) + 1; up >= 0; up--) {
                        Blocks.offer(region, x, floor + up, z, Blocks.STONE_BRICKS);
                    }
                }
            }
        }
    }

    /** Far below 0 if no ring starts there. */
    private static int radiusOf(WorldGenRegion region, ChunkPos start) {
        CompoundTag tag = region.structureStarts(start).get(ID);
        return tag == null ? Integer.MIN_VALUE : tag.getInt("Radius").orElse(0);
    }
}
