package chunklab.region;

import chunklab.Internal;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One chunk's compressed bytes. The array is shared, not copied, and must not change afterwards. */
public final class Payload {
    /** The limit on one chunk's uncompressed size. The largest real chunk seen has 24 MB. */
    public static final int MAX_NBT_BYTES = 256 << 20;

    /** Data that does not compress grows a little. */
    @Internal
    public static final int MAX_STORED_BYTES = MAX_NBT_BYTES + (MAX_NBT_BYTES >> 6);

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

    /** How many bytes a stream gave, and why it stopped if that was not its end. */
    private record Decoded(int length, @Nullable IOException failure) {}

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
        if (compression == Compression.DEFLATE
                && engine.effective() == DeflateEngine.LIBDEFLATE
                && nbt.length <= LARGE_BYTES) {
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
        return sectorsFor(bytes.length);
    }

    static int sectorsFor(int payloadBytes) {
        return RegionHeader.sectorsFor(RegionHeader.RECORD_HEADER_BYTES + (long) payloadBytes);
    }

    public boolean needsSidecar() {
        return sectors() > RegionHeader.MAX_SECTOR_COUNT;
    }

    /** A new array of the chunk's NBT. Bytes after the end of the stream are ignored. */
    public byte[] decompress(DeflateEngine engine) throws IOException {
        return parse(engine, (nbt, length) -> nbt == bytes ? nbt.clone() : Parser.own(nbt, length));
    }

    /**
     * Decompresses, into a buffer that is used again if it can, and parses. Like the game, it reads a stream that
     * breaks off after whole NBT.
     */
    public <T> T parse(DeflateEngine engine, Parser<T> parser) throws IOException {
        return parse(engine, parser, parser);
    }

    /** The same, with a parser of its own for a stream that breaks off after whole NBT. */
    public <T> T parse(DeflateEngine engine, Parser<T> regular, Parser<T> irregular) throws IOException {
        if (compression == Compression.NONE) {
            return regular.parse(bytes, withinLimit(bytes.length));
        }
        byte[] buffer = Buffers.borrow();
        try {
            int quick = compression != Compression.LZ4 && engine.effective() == DeflateEngine.LIBDEFLATE
                    ? Libdeflate.tryDecompress(compression, bytes, buffer)
                    : -1;
            Decoded decoded = quick >= 0 ? new Decoded(quick, null) : stream(buffer);
            int length = withinLimit(decoded.length);
            // Chunks over 8 MiB are decoded one at a time, so that parallel readers cannot exhaust the heap.
            synchronized (length > LARGE_BYTES ? Payload.class : buffer) {
                byte[] nbt = length <= buffer.length ? buffer : decodedAgain(length);
                if (decoded.failure == null) {
                    return regular.parse(nbt, length);
                }
                checkLoadsAnyway(nbt, length, decoded.failure);
                return irregular.parse(nbt, length);
            }
        } finally {
            Buffers.giveBack(buffer);
        }
    }

    /**
     * Throws unless the game would load this stream, which failed to decode to its end. The game stops reading at the
     * NBT's last tag, so whole NBT is enough, with one exception: zlib tests its checksum along with the last bytes, so
     * the game notices one that is complete and wrong.
     */
    private void checkLoadsAnyway(byte[] nbt, int length, IOException failure) throws IOException {
        boolean cut = failure instanceof EOFException;
        try {
            if ((cut || compression != Compression.DEFLATE) && Nbt.lengthOf(nbt, length) == length) {
                return;
            }
        } catch (NbtException notWhole) {
            if (notWhole.kind() == NbtException.Kind.TOO_LARGE) {
                throw notWhole;
            }
        }
        String stream = "its " + compression.name().toLowerCase(Locale.ROOT) + " stream is ";
        throw cut
                ? Fault.CUT_SHORT.because(stream + "cut short")
                : Fault.GARBLED.because(stream + "garbled (" + failure.getMessage() + ")");
    }

    /** The same NBT in a stream that ends as the format asks, if this one does not. */
    public Optional<Payload> madeRegular(DeflateEngine engine) throws IOException {
        return parse(
                engine,
                (nbt, length) -> Optional.empty(),
                (nbt, length) -> Optional.of(compress(Parser.own(nbt, length), compression, engine)));
    }

    /** If the length is more than the buffer's, the buffer holds nothing of use. */
    private Decoded stream(byte[] buffer) {
        int length = 0;
        try (InputStream in = compression.decompressing(new ByteArrayInputStream(bytes))) {
            for (int count = 0; count >= 0 && length <= MAX_NBT_BYTES; ) {
                int at = length % buffer.length;
                count = in.read(buffer, at, buffer.length - at);
                length += Math.max(0, count);
            }
            return new Decoded(length, null);
        } catch (IOException failure) {
            return new Decoded(length, failure);
        }
    }

    private byte[] decodedAgain(int length) {
        byte[] nbt = new byte[length];
        stream(nbt);
        return nbt;
    }

    private static int withinLimit(int length) throws IOException {
        if (length > MAX_NBT_BYTES) {
            throw Fault.TOO_LARGE.because("it is " + TOO_LARGE);
        }
        return length;
    }
}
