package chunklab.worlds.survey;

import static chunklab.region.RegionHeader.RECORD_HEADER_BYTES;
import static chunklab.region.RegionHeader.SECTOR_BYTES;

import chunklab.grid.RegionPos;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Mends a region file from which the CR of each CR LF has been dropped. Every record then starts a little before its
 * sector, by as many bytes as were lost so far. So each is moved back, and one that has itself lost bytes gets a CR
 * before one LF after another, until its checksum is right. One for which that fails is left damaged,
 * with a mark in place of its checksum, so that the damage keeps its cause.
 */
final class LostReturns {
    /** A record of a megabyte loses 16 on average. */
    private static final int MOST_LOST_BETWEEN_RECORDS = 64;

    /** Of the streams that are tried for one record. It allows two lost bytes in a large chunk, or three in a small. */
    private static final int MOST_BYTES_TRIED = 64 << 20;

    /** A world has many other files, and they are small. */
    private static final int MOST_BYTES_TRIED_FOR_A_FILE = 4 << 20;

    private static final int MOST_LOST_OF_A_FILE = 2;

    /** "clt1". */
    private static final int MARK = 0x636C_7431;

    private final byte[] mended;
    private final boolean mendAll;
    private final boolean endsJustShort;
    private boolean proven;

    /** Without {@code mendAll}, it only moves the records after the first that it has mended. */
    LostReturns(byte[] file, boolean mendAll) {
        this.mendAll = mendAll;
        byte[] out = new byte[file.length + SECTOR_BYTES];
        int start = 0;
        int lost = 0;
        for (int next : offsetsOfRecords(file)) {
            int more = lostBefore(file, next - lost, start - lost);
            if (more >= 0 && lost + more < SECTOR_BYTES) {
                place(Arrays.copyOfRange(file, start - lost, next - lost - more), more, out, start);
                start = next;
                lost += more;
            }
        }
        int toWholeSectors = Math.floorMod(-(file.length + lost), SECTOR_BYTES);
        int more = toWholeSectors <= MOST_LOST_BETWEEN_RECORDS ? toWholeSectors : 0;
        this.endsJustShort = more > 0;
        boolean lastIsMended = place(Arrays.copyOfRange(file, start - lost, file.length), more, out, start);
        this.mended = Arrays.copyOf(out, Math.min(out.length, file.length + lost + (lastIsMended ? more : 0)));
    }

    /** A bare stream, with any CRs that its checksum shows to be missing. */
    static Optional<byte[]> inStream(byte[] stream) {
        byte[] record = ByteBuffer.allocate(RECORD_HEADER_BYTES + stream.length)
                .putInt(Integer.MAX_VALUE)
                .put(RECORD_HEADER_BYTES, stream)
                .array();
        Search search = new Search(MOST_BYTES_TRIED_FOR_A_FILE);
        Optional<byte[]> whole = Optional.empty();
        for (int count = 0; count <= MOST_LOST_OF_A_FILE && whole.isEmpty(); count++) {
            whole = search.withReturns(record, count, RECORD_HEADER_BYTES);
        }
        return whole.map(found -> Arrays.copyOfRange(found, RECORD_HEADER_BYTES, found.length));
    }

    static boolean isMarked(byte[] stream) {
        return stream.length >= Integer.BYTES && ByteBuffer.wrap(stream).getInt(stream.length - Integer.BYTES) == MARK;
    }

    byte[] mended() {
        return mended;
    }

    /** Whether the file lacks a few bytes of its last sector. */
    boolean endsJustShort() {
        return endsJustShort;
    }

    /** Whether a checksum has shown that a CR was lost. */
    boolean anyIsProven() {
        return proven;
    }

    /** How many entries lead to what looks like a record. */
    static int recordsInPlace(byte[] file) {
        return (int) IntStream.of(offsetsOfRecords(file))
                .filter(offset -> startsRecord(file, offset))
                .count();
    }

    private static int[] offsetsOfRecords(byte[] file) {
        RegionHeader header = new RegionHeader(Arrays.copyOf(file, RegionHeader.BYTES));
        return IntStream.range(0, RegionPos.CHUNKS)
                .mapToLong(slot -> RegionHeader.offset(header.locationAt(slot)))
                .filter(offset -> offset >= RegionHeader.BYTES && offset < file.length + SECTOR_BYTES)
                .mapToInt(offset -> (int) offset)
                .sorted()
                .distinct()
                .toArray();
    }

    /** How far before {@code expected} a record starts, or -1. */
    private static int lostBefore(byte[] file, int expected, int previous) {
        return IntStream.rangeClosed(0, MOST_LOST_BETWEEN_RECORDS)
                .filter(lost -> expected - lost > previous && startsRecord(file, expected - lost))
                .findFirst()
                .orElse(-1);
    }

    private static boolean startsRecord(byte[] file, int at) {
        if (at + RECORD_HEADER_BYTES > file.length || file[at] != 0) {
            return false;
        }
        int id = file[at + Integer.BYTES];
        Optional<Compression> named = Compression.ofId(id & Byte.MAX_VALUE);
        // The top bit marks a stub.
        return named.isPresent()
                && (id < 0
                        ? ByteBuffer.wrap(file).getInt(at) == 1
                        : named.equals(Compression.ofStream(file, at + RECORD_HEADER_BYTES)));
    }

    /** Copies a record and whatever follows it. Returns whether the record is whole, with any CRs that it needed. */
    private boolean place(byte[] span, int lost, byte[] out, int offset) {
        Optional<byte[]> whole = Optional.empty();
        if (lost > 0 && startsRecord(span, 0) && (mendAll || !proven)) {
            Search search = new Search(MOST_BYTES_TRIED);
            // Some of the lost bytes may have been in the padding, or in free sectors.
            for (int count = 0; count <= lost && whole.isEmpty(); count++) {
                whole = search.withReturns(span, count, RECORD_HEADER_BYTES);
                proven |= count > 0 && whole.isPresent();
            }
        }
        byte[] placed = whole.orElse(span);
        System.arraycopy(placed, 0, out, offset, Math.min(placed.length, out.length - offset));
        if (lost > 0 && mendAll && whole.isEmpty() && startsRecord(span, 0)) {
            markIfBroken(out, offset, Math.min(span.length + lost, out.length - offset));
        }
        return whole.isPresent();
    }

    private static void markIfBroken(byte[] file, int offset, int room) {
        int length = ByteBuffer.wrap(file).getInt(offset);
        if (length > 2 * Integer.BYTES && length <= room - Integer.BYTES) {
            byte[] stream = Arrays.copyOfRange(file, offset + RECORD_HEADER_BYTES, offset + Integer.BYTES + length);
            if (Compression.ofStream(stream, 0)
                    .flatMap(its -> RecordedPosition.ifWhole(new Payload(its, stream)))
                    .isEmpty()) {
                ByteBuffer.wrap(file).putInt(offset + length, MARK);
            }
        }
    }

    private static final class Search {
        private long bytesLeft;

        Search(long bytes) {
            this.bytesLeft = bytes;
        }

        Optional<byte[]> withReturns(byte[] span, int count, int from) {
            long end = Math.min(
                    span.length, Integer.BYTES + (long) ByteBuffer.wrap(span).getInt());
            if (count == 0) {
                bytesLeft -= span.length;
                return Optional.of(span).filter(record -> hasRightChecksum(record, (int) end));
            }
            for (int at = from; at < end && bytesLeft > 0; at++) {
                if (span[at] == TextTransfer.LF) {
                    byte[] longer = Arrays.copyOf(span, span.length + 1);
                    System.arraycopy(span, at, longer, at + 1, span.length - at);
                    longer[at] = TextTransfer.CR;
                    bytesLeft -= span.length;
                    Optional<byte[]> whole = withReturns(longer, count - 1, at + 2);
                    if (whole.isPresent()) {
                        return whole;
                    }
                }
            }
            return Optional.empty();
        }
    }

    /** Uncompressed NBT has none, so nothing is certain there. */
    private static boolean hasRightChecksum(byte[] record, int end) {
        Optional<Compression> compression =
                Compression.ofStream(record, RECORD_HEADER_BYTES).filter(one -> one != Compression.NONE);
        try {
            return compression.isPresent()
                    && end > RECORD_HEADER_BYTES
                    && new Payload(compression.get(), Arrays.copyOfRange(record, RECORD_HEADER_BYTES, end))
                            .parse(
                                    DeflateEngine.LIBDEFLATE,
                                    (nbt, length) -> Nbt.lengthOf(nbt, length) > 0,
                                    (nbt, length) -> false);
        } catch (IOException wrong) {
            return false;
        }
    }
}
