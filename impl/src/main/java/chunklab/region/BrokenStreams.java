package chunklab.region;

import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Judges a stream that failed to decode to its end. The game stops reading at the NBT's last tag, so it loads a chunk
 * whose stream breaks off after that: within a checksum, or where LZ4's end block should be. Such a chunk is irregular.
 * It is damaged if any of the NBT is missing, or if what there is of the checksum is wrong.
 */
final class BrokenStreams {
    private static final int ZLIB_HEADER_BYTES = 2;

    private BrokenStreams() {}

    /** Returns if the chunk is only irregular. {@code nbt} is what was decoded before the {@code failure}. */
    static void checkLoads(Payload payload, byte[] nbt, int length, IOException failure) throws IOException {
        String stream = "its " + payload.compression().name().toLowerCase(Locale.ROOT) + " stream is ";
        if (!isWhole(nbt, length)) {
            throw failure instanceof EOFException
                    ? Fault.CUT_SHORT.because(stream + "cut short")
                    : Fault.GARBLED.because(stream + "garbled (" + failure.getMessage() + ")");
        }
        // Each block of LZ4 was checked as it was decoded.
        if (payload.compression() != Compression.LZ4 && !checksumAgrees(payload, nbt, length)) {
            throw Fault.GARBLED.because(stream + "garbled (its checksum is wrong)");
        }
    }

    private static boolean isWhole(byte[] nbt, int length) throws NbtException {
        try {
            return Nbt.lengthOf(nbt, length) == length;
        } catch (NbtException failure) {
            if (failure.kind() == NbtException.Kind.TOO_LARGE) {
                throw failure;
            }
            return false;
        }
    }

    private static boolean checksumAgrees(Payload payload, byte[] nbt, int length) throws IOException {
        boolean gzip = payload.compression() == Compression.GZIP;
        Checksum sum = gzip ? new CRC32() : new Adler32();
        sum.update(nbt, 0, length);
        byte[] expected = ByteBuffer.allocate(Integer.BYTES)
                .order(gzip ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN)
                .putInt((int) sum.getValue())
                .array();
        byte[] stored = payload.bytes();
        try {
            int from = endOfDeflate(stored, gzip ? gzipHeaderBytes(stored) : ZLIB_HEADER_BYTES);
            int count = Math.min(expected.length, stored.length - from);
            return Arrays.equals(stored, from, from + count, expected, 0, count);
        } catch (DataFormatException garbled) {
            return false;
        }
    }

    /** A gzip stream reads its header, and no more, when it is opened. */
    private static int gzipHeaderBytes(byte[] stored) throws IOException {
        ByteArrayInputStream rest = new ByteArrayInputStream(stored);
        try (InputStream opened = Compression.GZIP.decompressing(rest)) {
            return stored.length - rest.available();
        }
    }

    private static int endOfDeflate(byte[] stored, int start) throws DataFormatException {
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(stored, start, stored.length - start);
            byte[] discarded = new byte[8192];
            while (inflater.inflate(discarded) > 0) {
                // Only the place where it stops is wanted.
            }
            return stored.length - inflater.getRemaining();
        } finally {
            inflater.end();
        }
    }
}
