package chunklab.region;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One chunk's compressed bytes. The array is shared, not copied, and must not change afterwards. */
public final class Payload {
    /** The limit on one chunk's uncompressed size. The largest real chunk seen has 24 MB. */
    public static final int MAX_NBT_BYTES = 256 << 20;

    /** Data that does not compress grows a little. */
    static final int MAX_STORED_BYTES = MAX_NBT_BYTES + (MAX_NBT_BYTES >> 6);

    private static final int FIRST_PASS_BYTES = 1 << 20;
    private static final String TOO_LARGE = "larger than the limit of " + (MAX_NBT_BYTES >> 20) + " MiB uncompressed";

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
        if (usesLibdeflate(compression, engine)) {
            return new Payload(compression, Libdeflate.compress(nbt));
        }
        ByteArrayOutputStream stored = new ByteArrayOutputStream(nbt.length / 4);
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

    boolean needsSidecar() {
        return sectors() > RegionHeader.MAX_SECTOR_COUNT;
    }

    /** A new array of the chunk's NBT. Bytes after the end of the stream are ignored. */
    public byte[] decompress(DeflateEngine engine) throws IOException {
        byte[] nbt = usesLibdeflate(compression, engine) ? Libdeflate.tryDecompress(bytes) : null;
        if (nbt != null) {
            return nbt;
        }
        String stream = "its " + compression.name().toLowerCase(Locale.ROOT) + " stream is ";
        try {
            nbt = stream();
        } catch (EOFException cut) {
            throw new IOException(stream + "cut short", cut);
        } catch (IOException garbled) {
            throw new IOException(stream + "garbled (" + garbled.getMessage() + ")", garbled);
        }
        if (nbt == null) {
            throw new IOException("it is " + TOO_LARGE);
        }
        return nbt;
    }

    /** Null past the limit. A large chunk is measured first, so that one past the limit is never held in memory. */
    private byte @Nullable [] stream() throws IOException {
        if (compression == Compression.NONE) {
            return bytes.length > MAX_NBT_BYTES ? null : bytes.clone();
        }
        long size;
        try (InputStream in = compression.decompressing(new ByteArrayInputStream(bytes))) {
            byte[] start = in.readNBytes(FIRST_PASS_BYTES);
            if (start.length < FIRST_PASS_BYTES) {
                return start;
            }
            size = start.length;
            for (int count; size <= MAX_NBT_BYTES && (count = in.read(start)) >= 0; ) {
                size += count;
            }
        }
        if (size > MAX_NBT_BYTES) {
            return null;
        }
        try (DataInputStream in = new DataInputStream(compression.decompressing(new ByteArrayInputStream(bytes)))) {
            byte[] nbt = new byte[(int) size];
            in.readFully(nbt);
            return nbt;
        }
    }

    private static boolean usesLibdeflate(Compression compression, DeflateEngine engine) {
        return compression == Compression.DEFLATE && engine.effective() == DeflateEngine.LIBDEFLATE;
    }
}
