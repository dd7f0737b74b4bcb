package chunklab.ticket;

import chunklab.grid.ChunkPos;
import it.unimi.dsi.fastutil.longs.Long2IntLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps each chunk's level equal to the least, over all sources, of source level plus distance. A <em>source</em> is a
 * chunk with a ticket. When one changes, only the square that it can reach is worked out again.
 *
 * <p>The ring just outside that square does not depend on the source, so it stands in for all that lies beyond. The
 * inside is reset to its own sources, and two sweeps settle it. The first goes row by row, and lowers each chunk to one
 * more than the least of the four neighbours that it has passed already. The second does the same backwards. Two are
 * enough, because any shortest path can be ordered as moves of the first sweep and then moves of the second. The
 * property is {@code levelsEqualTheLeastTicketLevelPlusDistance}.
 */
final class LevelSpread {
    private final int none;
    private final LevelGrid sources;
    private final LevelGrid levels;

    /** The level that each touched chunk had when the changes were last taken. */
    private final Long2IntLinkedOpenHashMap before = new Long2IntLinkedOpenHashMap();

    LevelSpread(int maxLevel) {
        this.none = maxLevel + 1;
        this.sources = new LevelGrid(none);
        this.levels = new LevelGrid(none);
    }

    int levelOf(ChunkPos chunk) {
        return levels.get(chunk.x(), chunk.z());
    }

    /** The chunks whose level is not what it was at the last call. */
    List<Tickets.LevelChange> takeChanges() {
        List<Tickets.LevelChange> changes = new ArrayList<>();
        while (!before.isEmpty()) {
            ChunkPos chunk = ChunkPos.ofKey(before.firstLongKey());
            if (before.removeFirstInt() != levelOf(chunk)) {
                changes.add(new Tickets.LevelChange(chunk, levelOf(chunk)));
            }
        }
        return changes;
    }

    /** A level of one above the maximum removes the source. */
    void setSource(ChunkPos source, int level) {
        int strongest = Math.min(level, sources.get(source.x(), source.z()));
        sources.set(source.x(), source.z(), level);
        if (strongest > levelOf(source) || level == levelOf(source)) {
            return;
        }
        int ring = none - strongest;
        int side = 2 * ring + 1;
        int minX = source.x() - ring;
        int minZ = source.z() - ring;
        int[] old = levels.copy(minX, minZ, side);
        int[] now = settle(sources.copy(minX, minZ, side), old, side);
        for (int cell = 0; cell < now.length; cell++) {
            if (now[cell] != old[cell]) {
                before.putIfAbsent(ChunkPos.key(minX + cell % side, minZ + cell / side), old[cell]);
                levels.set(minX + cell % side, minZ + cell / side, now[cell]);
            }
        }
    }

    private static int[] settle(int[] square, int[] old, int side) {
        int last = side - 1;
        for (int i = 0; i < side; i++) {
            for (int cell : new int[] {i, last * side + i, i * side, i * side + last}) {
                square[cell] = old[cell];
            }
        }

        sweep(square, side, 1);
        sweep(square, side, -1);
        return square;
    }

    private static void sweep(int[] square, int side, int step) {
        int first = step > 0 ? 1 : side - 2;
        for (int row = first; row > 0 && row < side - 1; row += step) {
            for (int cell = row * side + first, left = side - 2; left > 0; cell += step, left--) {
                int behind = cell - step * side;
                int least = Math.min(Math.min(square[behind - 1], square[behind + 1]), square[behind]);
                square[cell] = Math.min(square[cell], Math.min(least, square[cell - step]) + 1);
            }
        }
    }
}
