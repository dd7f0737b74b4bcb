package chunklab.worlds.repair;

import chunklab.region.RegionHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The sectors of a region file that hold no whole record, and how many of them are a sign that a chunk was destroyed.
 *
 * <p>The game leaves some too. It fills a free run from its start, so a shorter record leaves the tail of an older one
 * behind. But it leaves no record's start without its end, and no sector of zeros, and the first sector is never a tail.
 *
 * @param signs sectors that the game would not have left so
 */
record Debris(int signs) {
    /** Begins a sector that a repair has emptied on purpose. */
    private static final long ERASED = 0x6572_6173_6564_2E0AL;

    private static final int STUB_FLAG = 0x80;

    /**
     * @param unexplained sectors of neither a whole record nor a believed entry
     * @param longestTail 0 for a file that shows no sign of having saved a chunk twice
     * @param sidecars how many stubs are accounted for
     */
    static Debris of(RegionBytes bytes, BitSet unexplained, int longestTail, int sidecars) throws IOException {
        BitSet sectors = (BitSet) unexplained.clone();
        BitSet telling = new BitSet();
        int stubs = 0;
        for (int at = sectors.nextSetBit(0); at >= 0; at = sectors.nextSetBit(at + 1)) {
            byte[] sector = Arrays.copyOf(
                    bytes.file().readUpTo(RegionHeader.offsetOf(at), RegionHeader.SECTOR_BYTES),
                    RegionHeader.SECTOR_BYTES);
            boolean stub = ByteBuffer.wrap(sector).getInt() == 1 && (sector[Integer.BYTES] & STUB_FLAG) != 0;
            if (Arrays.equals(sector, erasedSector()) || (stub && stubs++ < sidecars)) {
                sectors.clear(at);
            } else if (stub || at == RegionHeader.SECTORS || isOneByte(sector) || beginsARecord(sector)) {
                telling.set(at);
            }
        }
        int signs = 0;
        for (int first = sectors.nextSetBit(0); first >= 0; ) {
            int end = sectors.nextClearBit(first);
            signs += end - first > longestTail || !telling.get(first, end).isEmpty() ? end - first : 0;
            first = sectors.nextSetBit(end);
        }
        return new Debris(signs);
    }

    static byte[] erasedSector() {
        return ByteBuffer.allocate(RegionHeader.SECTOR_BYTES).putLong(ERASED).array();
    }

    private static boolean isOneByte(byte[] sector) {
        return Arrays.equals(sector, 1, sector.length, sector, 0, sector.length - 1);
    }

    /** By its length alone, which has a dozen zero bits where a compressed stream has any. */
    private static boolean beginsARecord(byte[] sector) {
        int length = ByteBuffer.wrap(sector).getInt();
        return length >= 0 && length <= RegionHeader.offsetOf(RegionHeader.MAX_SECTOR_COUNT);
    }
}
