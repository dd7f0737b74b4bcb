package chunklab.worlds.repair;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionBitmap;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Finds the whole records of a region file outside its sound chunks, without believing its header. A stream says by its
 * first bytes how it is compressed, and ends by itself, so it is found even if the length and the id before it are
 * destroyed.
 */
@Internal
public final class RecordSearch {
    private static final int LONGEST_STREAM =
            (int) RegionHeader.offsetOf(RegionHeader.MAX_SECTOR_COUNT) - RegionHeader.RECORD_HEADER_BYTES;
    private static final int START_BYTES = RegionHeader.RECORD_HEADER_BYTES + Short.BYTES;

    /** Any sector can claim to start a record as long as the file, and each such claim costs a read of that length. */
    private static final int MOST_FALSE_LONG_RECORDS = 64;

    private final RegionBytes bytes;
    private final RecordJudge judge;
    private final List<Copy> found = new ArrayList<>();
    private final BitSet unexplained = new BitSet();
    private int falseLongRecords;

    RecordSearch(RegionBytes bytes, RecordJudge judge, Collection<ChunkSummary> sound) throws IOException {
        this.bytes = bytes;
        this.judge = judge;
        unexplained.set(RegionHeader.SECTORS, Math.max(RegionHeader.SECTORS, bytes.sectors()));
        RegionBitmap taken = new RegionBitmap();
        for (ChunkSummary chunk : sound) {
            int first = chunk.entry().firstSector();
            int count = sectorsOf(chunk);
            taken.force(first, count);
            unexplained.clear(first, first + count);
        }
        for (int at = taken.nextFree(0); at < bytes.sectors(); ) {
            at = taken.nextFree(at + examine(at, Math.min(bytes.sectors(), taken.nextTaken(at))));
        }
        // A file that has lost its first bytes has records where the header should be.
        for (int at = 0; at < RegionHeader.SECTORS; at++) {
            searchAround(at);
        }
        for (int at = unexplained.nextSetBit(0); at >= 0; at = unexplained.nextSetBit(at + 1)) {
            searchAround(at);
        }
    }

    /** Of those outside the chunks that load. */
    public static BitSet sectorsOfRecordsIn(RegionSurvey survey) throws IOException {
        BitSet sectors = new BitSet();
        try (RegionBytes file = RegionBytes.open(survey.file(), Disk.real())) {
            for (Copy copy : new RecordSearch(file, RecordJudge.ofFileAlone(survey.file()), survey.chunks()).found) {
                sectors.set(copy.extent().firstSector(), copy.extent().firstSector() + copy.sectors());
            }
        }
        return sectors;
    }

    /** Without its spare sectors: a count that is too large may cover another chunk's record. */
    static int sectorsOf(ChunkSummary chunk) {
        return RegionHeader.sectorsFor(
                RegionHeader.RECORD_HEADER_BYTES + (chunk.entry().inSidecar() ? 0L : chunk.storedBytes()));
    }

    List<Copy> found() {
        return found;
    }

    /** The sectors of no sound chunk and no whole record. */
    BitSet unexplained() {
        return unexplained;
    }

    /** Returns how many sectors to pass over. It never looks inside a whole record, whose bytes may be anything. */
    private int examine(int sector, int end) throws IOException {
        long offset = RegionHeader.offsetOf(sector);
        byte[] start = Arrays.copyOf(bytes.file().readUpTo(offset, START_BYTES), START_BYTES);
        Compression compression =
                Compression.ofStream(start, RegionHeader.RECORD_HEADER_BYTES).orElse(null);
        if (compression == null) {
            return 1;
        }
        int length = ByteBuffer.wrap(start).getInt() - 1;
        long room = Math.min(RegionHeader.offsetOf(end), bytes.size()) - offset - RegionHeader.RECORD_HEADER_BYTES;
        long most =
                Math.min(room, falseLongRecords < MOST_FALSE_LONG_RECORDS ? Payload.MAX_STORED_BYTES : LONGEST_STREAM);
        if (compression.id == start[Integer.BYTES] && length > 0 && length <= most) {
            Extent framed = Extent.inFile(bytes, offset, length, compression, true);
            Payload payload = framed.read();
            if (reaches(payload, length) && !coversAnother(payload) && add(framed)) {
                // A record that overran by a few bytes has replaced only the length of the next, whose stream is whole.
                return RegionHeader.sectorsFor(length);
            }
            falseLongRecords += length > LONGEST_STREAM ? 1 : 0;
        }
        Extent rest = Extent.inFile(bytes, offset, (int) Math.min(room, LONGEST_STREAM), compression, false);
        // With neither a frame nor a checksum, four stray bytes would pass for an empty compound.
        if (compression != Compression.NONE
                || (reaches(rest.read(), length)
                        && RecordedPosition.ifWhole(rest.read())
                                .flatMap(RecordedPosition::chunk)
                                .isPresent())) {
            add(rest);
        }
        return 1;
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

    /** Uncompressed NBT has no checksum, and zeros read as end tags. So if it ends before its length, it is not whole. */
    private static boolean reaches(Payload payload, int length) {
        try {
            return payload.compression() != Compression.NONE
                    || Nbt.lengthOf(payload.bytes(), payload.bytes().length) >= length;
        } catch (IOException notNbt) {
            return false;
        }
    }

    /** Bytes that were lost or added on the way, as in a transfer, move every later record off its sector's start. */
    private void searchAround(int sector) throws IOException {
        long middle = RegionHeader.offsetOf(sector);
        long from = Math.max(0, middle - RegionHeader.SECTOR_BYTES / 2);
        int starts = (int) (middle + RegionHeader.SECTOR_BYTES / 2 - from);
        ByteBuffer window = ByteBuffer.wrap(bytes.file().readUpTo(from, starts + START_BYTES - 1));
        for (int at = 0; at + START_BYTES <= window.limit(); at++) {
            int length = window.getInt(at) - 1;
            if (length < 1 || length > LONGEST_STREAM) {
                continue;
            }
            Compression compression =
                    Compression.ofId(window.get(at + Integer.BYTES)).orElse(Compression.NONE);
            // Without a checksum, any bytes might pass for a record.
            if (compression != Compression.NONE
                    && Compression.ofStream(window.array(), at + RegionHeader.RECORD_HEADER_BYTES)
                            .equals(Optional.of(compression))
                    && addEvenIfOverrun(Extent.inFile(bytes, from + at, length, compression, true))) {
                return;
            }
        }
    }

    /** A writer that forgets a record's five leading bytes lets the next record replace the end of its checksum. */
    private boolean addEvenIfOverrun(Extent extent) throws IOException {
        int overrun = (RegionHeader.RECORD_HEADER_BYTES + extent.length()) % RegionHeader.SECTOR_BYTES;
        return add(extent)
                || (overrun <= RegionHeader.RECORD_HEADER_BYTES && add(extent.withLength(extent.length() - overrun)));
    }

    private boolean add(Extent extent) throws IOException {
        Optional<Copy> copy = Copy.at(extent, judge);
        copy.ifPresent(whole -> {
            found.add(whole);
            unexplained.clear(extent.firstSector(), extent.firstSector() + whole.sectors());
        });
        return copy.isPresent();
    }
}
