package chunklab.ticket;

import chunklab.grid.ChunkPos;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;

/** A level for every chunk, kept in square tiles so that a row of neighbours is one copy and not many lookups. */
final class LevelGrid {
    private static final int SHIFT = 4;
    private static final int SIDE = 1 << SHIFT;

    private static final class Tile {
        final int[] levels = new int[SIDE * SIDE];
        int used;
    }

    private final int none;
    private final Long2ObjectOpenHashMap<Tile> tiles = new Long2ObjectOpenHashMap<>();

    /** {@code none} is the level of a chunk that was never set, and takes no memory. */
    LevelGrid(int none) {
        this.none = none;
    }

    int get(int x, int z) {
        Tile tile = tiles.get(tileKey(x, z));
        return tile == null ? none : tile.levels[cell(x, z)];
    }

    void set(int x, int z, int level) {
        Tile tile = tiles.get(tileKey(x, z));
        if (tile == null) {
            tile = new Tile();
            Arrays.fill(tile.levels, none);
            tiles.put(tileKey(x, z), tile);
        }
        tile.used += (level == none ? 0 : 1) - (tile.levels[cell(x, z)] == none ? 0 : 1);
        tile.levels[cell(x, z)] = level;
        if (tile.used == 0) {
            tiles.remove(tileKey(x, z));
        }
    }

    /** The square with this corner and side, row by row. */
    int[] copy(int minX, int minZ, int side) {
        int[] square = new int[side * side];
        for (int row = 0; row < side; row++) {
            for (int column = 0, count; column < side; column += count) {
                int x = minX + column;
                int at = row * side + column;
                count = Math.min(side - column, SIDE - (x & (SIDE - 1)));
                Tile tile = tiles.get(tileKey(x, minZ + row));
                if (tile == null) {
                    Arrays.fill(square, at, at + count, none);
                } else {
                    System.arraycopy(tile.levels, cell(x, minZ + row), square, at, count);
                }
            }
        }
        return square;
    }

    private static long tileKey(int x, int z) {
        return ChunkPos.key(x >> SHIFT, z >> SHIFT);
    }

    private static int cell(int x, int z) {
        return (z & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
    }
}
