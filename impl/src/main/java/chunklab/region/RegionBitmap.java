package chunklab.region;

import chunklab.Internal;
import java.util.BitSet;

/** Which sectors of a region file are taken. The header's two always are. Not thread-safe. */
@Internal
public final class RegionBitmap {
    private final BitSet used = new BitSet();

    public RegionBitmap() {
        used.set(0, RegionHeader.SECTORS);
    }

    /** Takes the first free run that is long enough, and returns its first sector. */
    public int allocate(int count) {
        int start = used.nextClearBit(0);
        for (int end; (end = used.nextSetBit(start)) >= 0 && end - start < count; ) {
            start = used.nextClearBit(end);
        }
        used.set(start, start + count);
        return start;
    }

    public int nextFree(int from) {
        return used.nextClearBit(from);
    }

    /** {@link Integer#MAX_VALUE} if there is none. */
    public int nextTaken(int from) {
        int taken = used.nextSetBit(from);
        return taken < 0 ? Integer.MAX_VALUE : taken;
    }

    /** Takes these very sectors, and says whether they were all free. */
    public boolean force(int first, int count) {
        boolean free = used.get(first, first + count).isEmpty();
        used.set(first, first + count);
        return free;
    }

    public void free(int first, int count) {
        used.clear(first, first + count);
        used.set(0, RegionHeader.SECTORS);
    }
}
