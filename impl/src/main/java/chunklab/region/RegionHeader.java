package chunklab.region;

import chunklab.Internal;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The layout of a region file, and the two tables at its start. All numbers are big-endian.
 *
 * <pre>
 * sector 0    1,024 locations    | first sector: 24 bits | sector count: 8 bits |   0 means absent
 * sector 1    1,024 timestamps   | seconds since 1970: 32 bits                  |
 * sector 2..  records            | length: 32 bits | id: 8 bits | payload | padding to 4,096 |
 * </pre>
 *
 * The length counts the id. An id with its top bit set is a stub: the payload is in a sidecar file.
 */
@Internal
public final class RegionHeader {
    public static final int SECTOR_BYTES = 4096;
    public static final int SECTORS = 2;
    public static final int BYTES = SECTORS * SECTOR_BYTES;
    public static final int RECORD_HEADER_BYTES = 5;

    /** "clb1" begins a tool's note, which follows a record where the game does not read. It moves with the record. */
    public static final int NOTE = 0x636C_6231;

    public static final int NOTE_BYTES = 16;

    public static final int MAX_SECTOR_COUNT = 255;
    static final int EXTERNAL_FLAG = 128;
    static final int CUSTOM_ID = 127;

    /** The timestamp of a slot that was emptied on purpose, which tells it from a lost entry. The game reads none. */
    public static final int DELETED = 1;

    private static final byte[] ZEROS = new byte[SECTOR_BYTES];

    private final ByteBuffer tables;

    /** What a short file lacks counts as zeros. */
    public RegionHeader(byte[] start) {
        this.tables = ByteBuffer.wrap(start.length == BYTES ? start : Arrays.copyOf(start, BYTES));
    }

    /** A longer record than the count can say gets the largest count. */
    public static int location(int firstSector, int sectorCount) {
        return firstSector << 8 | Math.min(sectorCount, MAX_SECTOR_COUNT);
    }

    static int locationOf(int firstSector, byte[] record) {
        return location(firstSector, record.length / SECTOR_BYTES);
    }

    public static int firstSector(int location) {
        return location >>> 8;
    }

    public static int sectorCount(int location) {
        return location & 0xFF;
    }

    public static long offset(int location) {
        return offsetOf(firstSector(location));
    }

    public static long offsetOf(int sector) {
        return (long) sector * SECTOR_BYTES;
    }

    public static int sectorsFor(long bytes) {
        return (int) ((bytes + SECTOR_BYTES - 1) / SECTOR_BYTES);
    }

    /** What a payload of this size takes: whole sectors, or a stub and a sidecar. */
    public static long bytesOnDisk(int payloadBytes, boolean inSidecar) {
        return inSidecar ? SECTOR_BYTES + (long) payloadBytes : offsetOf(Payload.sectorsFor(payloadBytes));
    }

    /** The whole sectors that stand for a payload in the file: itself, or its stub. */
    static byte[] record(Payload payload) {
        return payload.needsSidecar() ? stub(payload.compression()) : inFileRecord(payload);
    }

    public static byte[] stub(Compression compression) {
        return ByteBuffer.allocate(SECTOR_BYTES)
                .putInt(1)
                .put((byte) (compression.id | EXTERNAL_FLAG))
                .array();
    }

    public static byte[] inFileRecord(Payload payload) {
        return ByteBuffer.allocate(payload.sectors() * SECTOR_BYTES)
                .putInt(payload.bytes().length + 1)
                .put((byte) payload.compression().id)
                .put(payload.bytes())
                .array();
    }

    /** The record, which is padded to whole sectors, with these bytes right after its end. */
    public static byte[] followedBy(byte[] record, byte[] note) {
        int end = Integer.BYTES + ByteBuffer.wrap(record).getInt();
        return ByteBuffer.wrap(Arrays.copyOf(record, sectorsFor((long) end + note.length) * SECTOR_BYTES))
                .put(end, note)
                .array();
    }

    public int locationAt(int slot) {
        return tables.getInt(slot * Integer.BYTES);
    }

    public int timestampAt(int slot) {
        return tables.getInt(SECTOR_BYTES + slot * Integer.BYTES);
    }

    public boolean hasTimestamps() {
        return !Arrays.equals(bytes(), SECTOR_BYTES, BYTES, ZEROS, 0, SECTOR_BYTES);
    }

    /** The first slot from this one on that is not absent, or -1. */
    public int nextPresent(int slot) {
        int offset =
                Arrays.mismatch(bytes(), slot * Integer.BYTES, SECTOR_BYTES, ZEROS, slot * Integer.BYTES, SECTOR_BYTES);
        return offset < 0 ? -1 : slot + offset / Integer.BYTES;
    }

    public void set(int slot, int location, int epochSeconds) {
        tables.putInt(slot * Integer.BYTES, location).putInt(SECTOR_BYTES + slot * Integer.BYTES, epochSeconds);
    }

    public byte[] bytes() {
        return tables.array();
    }
}
