package chunklab.sample;

import chunklab.chunk.LightKind;
import chunklab.generation.WorldGenRegion;
import chunklab.grid.ChunkPos;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;

/**
 * One kind of light for one chunk, flooded through the terrain of its 3 by 3 square. Light travels 14 blocks at most,
 * so nothing farther away matters. It sees only each block's class: a feature two chunks away may still write into that
 * square, and light must not depend on whether it has.
 */
final class Lighting {
    private static final int SIDE = 3 * 16;
    private static final int BRIGHTEST = 15;

    private final WorldGenRegion region;
    private final int originX;
    private final int originZ;
    private final int bottom;
    private final int top;

    /** Indexed by (y, z, x) from the corner of the square. */
    private final byte[] levels;

    /** All sources are equally bright, so first in, first out settles each cell at its first visit. */
    private final IntArrayFIFOQueue toSpread = new IntArrayFIFOQueue();

    private Lighting(WorldGenRegion region, int top) {
        this.region = region;
        this.originX = region.centre().x() * 16 - 16;
        this.originZ = region.centre().z() * 16 - 16;
        this.bottom = region.minY();
        this.top = Math.min(top, bottom + region.height());
        this.levels = new byte[SIDE * SIDE * (this.top - bottom)];
    }

    /** Nothing here knows how a foreign block shades or shines, so a chunk near one is left for the game to light. */
    static void light(WorldGenRegion region) {
        if (hasForeignBlocks(region)) {
            return;
        }
        ChunkPos corner = region.centre().offset(-1, -1);
        int[] open = new int[SIDE * SIDE];
        Arrays.setAll(
                open, at -> Blocks.aboveTerrain(region, corner.x() * 16 + at % SIDE, corner.z() * 16 + at / SIDE));
        // Up to one whole section of daylight is stored; the game takes all above that to be the same.
        int top = ((Arrays.stream(open).max().orElseThrow() + 15) & ~15) + 16;
        new Lighting(region, top).fromSky(open).store(LightKind.SKY);
        new Lighting(region, top).fromBlocks().store(LightKind.BLOCK);
    }

    private static boolean hasForeignBlocks(WorldGenRegion region) {
        for (ChunkPos chunk : region.centre().square(1)) {
            for (int y = region.minY(); y < region.minY() + region.height(); y += 16) {
                if (region.mayContain(chunk.x() * 16, y, chunk.z() * 16, Blocks::isForeign)) {
                    return true;
                }
            }
        }
        return false;
    }

    private Lighting fromSky(int[] open) {
        for (int column = 0; column < open.length; column++) {
            // Only daylight that has shade beside or below it has anywhere to spread.
            int highestShade = open[column];
            for (int next : new int[] {column - 1, column + 1, column - SIDE, column + SIDE}) {
                highestShade = Math.max(highestShade, next >= 0 && next < open.length ? open[next] - 1 : bottom);
            }
            for (int y = open[column]; y < top; y++) {
                int cell = (y - bottom) * SIDE * SIDE + column;
                levels[cell] = BRIGHTEST;
                if (y <= highestShade) {
                    toSpread.enqueue(cell);
                }
            }
        }
        return spread();
    }

    private Lighting fromBlocks() {
        for (int section = 0; section < 9 * (top - bottom) / 16; section++) {
            int cornerX = section % 3 * 16;
            int cornerZ = section / 3 % 3 * 16;
            int cornerY = section / 9 * 16;
            if (!region.mayContain(originX + cornerX, bottom + cornerY, originZ + cornerZ, Blocks::shines)) {
                continue;
            }
            for (int block = 0; block < 16 * 16 * 16; block++) {
                int x = cornerX + (block & 15);
                int z = cornerZ + ((block >> 4) & 15);
                int y = cornerY + (block >> 8);
                if (Blocks.shines(region.block(originX + x, bottom + y, originZ + z))) {
                    levels[cell(x, y, z)] = BRIGHTEST;
                    toSpread.enqueue(cell(x, y, z));
                }
            }
        }
        return spread();
    }

    private Lighting spread() {
        while (!toSpread.isEmpty()) {
            int cell = toSpread.dequeueInt();
            int x = cell % SIDE;
            int z = cell / SIDE % SIDE;
            int y = cell / (SIDE * SIDE);
            int level = levels[cell] - 1;
            for (int step = -1; step <= 1; step += 2) {
                brighten(x + step, y, z, level);
                brighten(x, y + step, z, level);
                brighten(x, y, z + step, level);
            }
        }
        return this;
    }

    private void brighten(int x, int y, int z, int level) {
        int blocksFromCentre = Math.max(0, Math.max(16 - x, x - 31)) + Math.max(0, Math.max(16 - z, z - 31));
        if (level > blocksFromCentre
                && y >= 0
                && y < top - bottom
                && levels[cell(x, y, z)] < level
                && Blocks.matterAt(region, originX + x, bottom + y, originZ + z) != Blocks.Matter.GROUND) {
            levels[cell(x, y, z)] = (byte) level;
            toSpread.enqueue(cell(x, y, z));
        }
    }

    /** Dark sections get no array. */
    private void store(LightKind kind) {
        for (int y = 0; y < region.height(); y += 16) {
            byte[] nibbles = y < top - bottom ? new byte[LightKind.BYTES] : null;
            int any = 0;
            for (int block = 0; nibbles != null && block < 2 * LightKind.BYTES; block++) {
                int level = levels[cell(16 + (block & 15), y + (block >> 8), 16 + ((block >> 4) & 15))];
                nibbles[block / 2] |= (byte) (level << (block % 2 * 4));
                any |= level;
            }
            region.setLight(kind, bottom + y, any == 0 ? null : nibbles);
        }
    }

    private static int cell(int x, int y, int z) {
        return (y * SIDE + z) * SIDE + x;
    }
}
