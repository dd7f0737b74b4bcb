package chunklab.worlds.repair;

import chunklab.Internal;
import chunklab.disk.DiskFile;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionBitmap;
import chunklab.region.RegionHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Finds records without the header, by trying each sector as the start of one. A stream says by its first bytes how it
 * is compressed, and ends by itself, so it is found even if the length and the id before it are destroyed.
 */
@Internal
public final class RecordScan {
    /** Any sector can claim to start a record as long as the file, and each such claim costs a read of that length. */
    private static final int MOST_FALSE_LONG_RECORDS = 64;

    private static final int START_BYTES = RegionHeader.RECORD_HEADER_BYTES + Short.BYTES;

    private final DiskFile file;
    private final List<WholeRecord> found = new ArrayList<>();
    private int falseLongRecords;

    /** Of every sector that is not {@code taken}. It never looks inside a whole record, whose bytes may be anything. */
    public RecordScan(DiskFile file, RegionBitmap taken) throws IOException {
        this.file = file;
        int end = RegionHeader.sectorsFor(file.size());
        for (int sector = taken.nextFree(0); sector < end; ) {
            sector = taken.nextFree(sector + examine(sector, Math.min(end, taken.nextTaken(sector)) - sector));
        }
    }

    /** In the order of their sectors. */
    public List<WholeRecord> found() {
        return found;
    }

    /** Returns how many of the {@code free} sectors from this one on are accounted for. */
    private int examine(int sector, int free) throws IOException {
        byte[] start = startOf(file, sector);
        int length = ByteBuffer.wrap(start).getInt();
        Optional<WholeRecord> record = Optional.empty();
        Compression compression =
                Compression.ofStream(start, RegionHeader.RECORD_HEADER_BYTES).orElse(null);
        if (compression != null && compression.id == start[Integer.BYTES]) {
            record = framed(sector, free, compression, length);
        }
        if (compression != null && record.isEmpty()) {
            Payload rest = payloadAt(file, sector, compression, room(Math.min(free, RegionHeader.MAX_SECTOR_COUNT)));
            record = RecordedPosition.ifWhole(rest)
                    .filter(says -> reaches(rest, length))
                    // With neither a frame nor a checksum, four stray bytes would pass for an empty compound.
                    .filter(says ->
                            compression != Compression.NONE || says.chunk().isPresent())
                    .map(says -> new WholeRecord(says, compression, sector, 1, false));
        }
        record.ifPresent(found::add);
        // A record that overran by a few bytes has replaced only the length of the next, whose stream is whole.
        return record.filter(WholeRecord::framed).isPresent() ? Math.max(1, RegionHeader.sectorsFor(length - 1)) : 1;
    }

    private Optional<WholeRecord> framed(int sector, int free, Compression compression, int length) throws IOException {
        int most = falseLongRecords < MOST_FALSE_LONG_RECORDS ? free : Math.min(free, RegionHeader.MAX_SECTOR_COUNT);
        if (length < 2 || length - 1 > room(most)) {
            return Optional.empty();
        }
        Payload payload = payloadAt(file, sector, compression, length - 1);
        Optional<WholeRecord> record = RecordedPosition.ifWhole(payload)
                .filter(says ->
                        payload.bytes().length == length - 1 && reaches(payload, length) && !coversAnother(payload))
                .map(says -> new WholeRecord(says, compression, sector, payload.sectors(), true));
        falseLongRecords += record.isEmpty() && payload.needsSidecar() ? 1 : 0;
        return record;
    }

    /** A stream ignores what follows it, so a length that is too large could hide the records after it. */
    private static boolean coversAnother(Payload payload) {
        for (int inner = payload.sectors() - 1; inner > 0; inner--) {
            int stream = inner * RegionHeader.SECTOR_BYTES;
            if (Compression.ofStream(payload.bytes(), stream).isPresent()) {
                byte[] before = Arrays.copyOf(payload.bytes(), stream - RegionHeader.RECORD_HEADER_BYTES);
                return RecordedPosition.ifWhole(new Payload(payload.compression(), before))
                        .isPresent();
            }
        }
        return false;
    }

    /**
     * Uncompressed NBT has no checksum, and zeros read as end tags. So if it ends before its length, it is not whole.
     */
    private static boolean reaches(Payload payload, int length) {
        try {
            return payload.compression() != Compression.NONE
                    || Nbt.lengthOf(payload.bytes(), payload.bytes().length) + 1 >= length;
        } catch (IOException notNbt) {
            return false;
        }
    }

    private static int room(int sectorCount) {
        return (int) Math.min(
                Payload.MAX_STORED_BYTES, RegionHeader.offsetOf(sectorCount) - RegionHeader.RECORD_HEADER_BYTES);
    }

    private static byte[] startOf(DiskFile file, int sector) throws IOException {
        return Arrays.copyOf(file.readUpTo(RegionHeader.offsetOf(sector), START_BYTES), START_BYTES);
    }

    private static Payload payloadAt(DiskFile file, int sector, Compression compression, int mostBytes)
            throws IOException {
        return new Payload(
                compression,
                file.readUpTo(RegionHeader.offsetOf(sector) + RegionHeader.RECORD_HEADER_BYTES, mostBytes));
    }
}
