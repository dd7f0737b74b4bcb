package chunklab.worlds.repair;

import chunklab.region.Compression;
import chunklab.region.RegionBitmap;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RecordJudge;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Finds the whole records of a region file outside its sound chunks, without believing its header. */
final class RecordSearch {
    private static final int LONGEST_STREAM =
            (int) RegionHeader.offsetOf(RegionHeader.MAX_SECTOR_COUNT) - RegionHeader.RECORD_HEADER_BYTES;
    private static final int START_BYTES = RegionHeader.RECORD_HEADER_BYTES + Short.BYTES;

    private final RegionBytes bytes;
    private final RecordJudge judge;
    private final List<Copy> found = new ArrayList<>();
    private final BitSet unexplained = new BitSet();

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
        for (WholeRecord record : new RecordScan(bytes.file(), taken).found()) {
            long offset = RegionHeader.offsetOf(record.firstSector());
            long room = RegionHeader.offsetOf(taken.nextTaken(record.firstSector()))
                    - offset
                    - RegionHeader.RECORD_HEADER_BYTES;
            int length = record.framed()
                    ? ByteBuffer.wrap(bytes.file().readUpTo(offset, Integer.BYTES))
                                    .getInt()
                            - 1
                    : (int) Math.min(room, LONGEST_STREAM);
            add(Extent.inFile(bytes, offset, length, record.compression(), record.framed()));
        }
        // A file that has lost its first bytes has records where the header should be.
        for (int at = 0; at < RegionHeader.SECTORS; at++) {
            searchAround(at);
        }
        for (int at = unexplained.nextSetBit(0); at >= 0; at = unexplained.nextSetBit(at + 1)) {
            searchAround(at);
        }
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
