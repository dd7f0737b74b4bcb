package chunklab.region;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;

/** One chunk's compressed bytes. The array is shared, not copied, and must not change afterwards. */
public final class Payload {
    /** The limit on one chunk's uncompressed size. The largest real chunk seen has 24 MB. */
    public static final int MAX_NBT_BYTES = 256 << 20;

    /** Data that does not compress grows a little. */
    static final int MAX_STORED_BYTES = MAX_NBT_BYTES + (MAX_NBT_BYTES >> 6);

    private static final int LARGE_BYTES = 8 << 20;
    private static final String TOO_LARGE = "larger than the limit of " + (MAX_NBT_BYTES >> 20) + " MiB uncompressed";

    /** Makes something of NBT that is only lent to it: the array may be longer, and is used again afterwards. */
    @FunctionalInterface
    public interface Parser<T> {
        T parse(byte[] nbt, int length) throws IOException;

        /** The NBT in an array that may be kept, but not changed. A very large chunk is not copied. */
        static byte[] own(byte[] nbt, int length) {
            return nbt.length > Buffers.BYTES && nbt.length == length ? nbt : Arrays.copyOf(nbt, length);
        }
    }

    private final Compression compression;
    private final byte[] bytes;

    public Payload(Compression compression, byte[] bytes) {
        this.compression = compression;
        this.bytes = bytes;
    }

    public static Payload compress(byte[] nbt, Compression compression, DeflateEngine engine) {
        if (nbt.length > MAX_NBT_BYTES) {
            throw new IllegalArgumentException("the chunk is " + TOO_LARGE);
        }
        if (compression == Compression.NONE) {
            return new Payload(compression, nbt);
        }
        // libdeflate does not stream, and wants as much again as the chunk for its output.
        if (usesLibdeflate(compression, engine) && nbt.length <= LARGE_BYTES) {
            return new Payload(compression, Libdeflate.compress(nbt));
        }
        ByteArrayOutputStream stored = new ByteArrayOutputStream(Math.min(nbt.length, LARGE_BYTES) / 4);
        try (OutputStream out = compression.compressing(stored)) {
            out.write(nbt);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return new Payload(compression, stored.toByteArray());
    }

    public Compression compression() {
        return compression;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Sectors of 4,096 bytes that this takes as a record. From 256 it goes to a sidecar. */
    public int sectors() {
        return RegionHeader.sectorsFor(RegionHeader.RECORD_HEADER_BYTES + (long) bytes.length);
    }

    public boolean needsSidecar() {
        return sectors() > RegionHeader.MAX_SECTOR_COUNT;
    }

    /** A new array of the chunk's NBT. Bytes after the end of the stream are ignored. */
    public byte[] decompress(DeflateEngine engine) throws IOException {
        return parse(engine, (nbt, length) -> nbt == bytes ? nbt.clone() : Parser.own(nbt, length));
    }

    /** Decompresses, into a buffer that is used again if it can, and parses. */
    public <T> T parse(DeflateEngine engine, Parser<T> parser) throws IOException {
        if (compression == Compression.NONE) {
            if (bytes.length > MAX_NBT_BYTES) {
                throw new IOException("it is " + TOO_LARGE);
            }
            return parser.parse(bytes, bytes.length);
        }
        byte[] buffer = Buffers.borrow();
        try {
            int length = usesLibdeflate(compression, engine) ? Libdeflate.tryDecompress(bytes, buffer) : -1;
            length = length >= 0 ? length : stream(buffer);
            if (length <= buffer.length) {
                return parser.parse(buffer, length);
            }
            // It has been measured, so one past the limit is never held, and one at a time keeps many threads in one
            // heap.
            synchronized (length > LARGE_BYTES ? Payload.class : buffer) {
                byte[] nbt = new byte[length];
                return parser.parse(nbt, stream(nbt));
            }
        } finally {
            Buffers.giveBack(buffer);
        }
    }

    /** Returns the NBT's length. If that is more than the buffer's, the buffer holds nothing of use. */
    private int stream(byte[] buffer) throws IOException {
        String stream = "its " + compression.name().toLowerCase(Locale.ROOT) + " stream is ";
        int length;
        try (InputStream in = compression.decompressing(new ByteArrayInputStream(bytes))) {
            length = in.readNBytes(buffer, 0, buffer.length);
            if (length == buffer.length) {
                for (int count; length <= MAX_NBT_BYTES && (count = in.read(buffer)) >= 0; ) {
                    length += count;
                }
            }
        } catch (EOFException cut) {
            throw new IOException(stream + "cut short", cut);
        } catch (IOException garbled) {
            throw new IOException(stream + "garbled (" + garbled.getMessage() + ")", garbled);
        }
        if (length > MAX_NBT_BYTES) {
            throw new IOException("it is " + TOO_LARGE);
        }
        return length;
    }

    private static boolean usesLibdeflate(Compression compression, DeflateEngine engine) {
        return compression == Compression.DEFLATE && engine.effective() == DeflateEngine.LIBDEFLATE;
    }
}
