package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.grid.RegionPos;
import chunklab.region.RegionHeader;

/**
 * What a repair could not find out about a region file, so that it is not taken for fine afterwards. The repair leaves
 * it in the timestamps of empty slots, which the game does not read, and replaces when it saves a chunk there.
 *
 * <pre>
 * 2        unknown: the slot's entry was destroyed, and no record of it was found
 * 3        lost: a chunk was here
 * 3 + n    unknown, in a file with n sectors whose chunks are not accounted for
 * 16,384   unknown, and a hole among finished chunks
 * </pre>
 *
 * @param lostSlots the slots that are known to have had a chunk
 * @param chunksGone those and the holes, or an estimate from the missing sectors if that is more
 */
public record Gaps(int lostSlots, int missingSectors, int chunksGone) {
    public static final Gaps NONE = new Gaps(0, 0, 0);

    /** The timestamp of a slot that had a chunk. */
    @Internal
    public static final int LOST = 3;

    /**
     * The game deletes a chunk's entities when the last one goes, and uses the sectors again. So it does not leave this
     * many chunks' records below a header that lists none.
     */
    @Internal
    public static final int FEWEST_OF_LOST_LOCATIONS = 8;

    private static final int UNKNOWN = 2;

    /** The last mark. It is small, so that garbage over the timestamps hardly ever looks like one. */
    @Internal
    public static final int HOLE = 1 << 14;

    /** No time of a save begins with so small a byte. */
    private static final int LAST_COMPRESSION = 4;

    @Internal
    public static Gaps of(RegionHeader header) {
        int lost = 0;
        int holes = 0;
        int unknown = 0;
        int missing = 0;
        int listed = 0;
        int listedSectors = 0;
        for (int slot = 0; slot < RegionPos.CHUNKS; slot++) {
            if (header.locationAt(slot) != 0) {
                listed++;
                listedSectors += RegionHeader.sectorCount(header.locationAt(slot));
            } else if (isMarked(header, slot)) {
                unknown++;
                lost += header.timestampAt(slot) == LOST ? 1 : 0;
                holes += header.timestampAt(slot) == HOLE ? 1 : 0;
                missing = Math.max(missing, header.timestampAt(slot) % HOLE - LOST);
            }
        }
        double sectorsOfAChunk = Math.max(1, listedSectors / Math.max(1.0, listed));
        int estimate = missing == 0 ? 0 : (int) Math.max(1, Math.round(missing / sectorsOfAChunk));
        return new Gaps(lost, missing, Math.max(lost + holes, Math.min(unknown, estimate)));
    }

    /** The timestamp of a slot that may have had a chunk. */
    @Internal
    public static int unknown(int missingSectors) {
        return missingSectors == 0 ? UNKNOWN : Math.min(HOLE - 1, LOST + missingSectors);
    }

    @Internal
    public static boolean isMark(int timestamp) {
        return timestamp >= UNKNOWN && timestamp <= HOLE;
    }

    /** A record that lies over the timestamps begins with its length, which is no mark, and its compression. */
    @Internal
    public static boolean isMarked(RegionHeader header, int slot) {
        if (header.locationAt(slot) != 0 || !isMark(header.timestampAt(slot))) {
            return false;
        }
        int compression = slot + 1 < RegionPos.CHUNKS ? header.timestampAt(slot + 1) >>> 24 : 0;
        return header.timestampAt(slot) <= LOST || compression == 0 || compression > LAST_COMPRESSION;
    }

    @Internal
    public static int marksIn(RegionHeader header) {
        int marks = 0;
        for (int slot = 0; slot < RegionPos.CHUNKS; slot++) {
            marks += isMarked(header, slot) ? 1 : 0;
        }
        return marks;
    }

    /** Whether {@link #chunksGone} is counted, and not estimated. */
    public boolean isExact() {
        return chunksGone == lostSlots;
    }
}
