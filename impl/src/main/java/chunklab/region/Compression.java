package chunklab.region;

import chunklab.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;

/** The compressions that the game reads. Each record names its own. */
public enum Compression {
    /** Found in old worlds; the game has no setting that writes it. */
    GZIP(1),
    DEFLATE(2),
    NONE(3),
    /** lz4-java's block stream, which is not the LZ4 frame format. */
    LZ4(4);

    /** The DataVersion of 1.20.5, the first game with a setting for this and the first to read LZ4. */
    public static final int SETTING_DATA_VERSION = 3837;

    @Internal
    public final int id;

    Compression(int id) {
        this.id = id;
    }

    @Internal
    public static Optional<Compression> ofId(int id) {
        return Arrays.stream(values()).filter(known -> known.id == id).findFirst();
    }

    /** By the two bytes with which a stream begins. Uncompressed NBT begins with the id of a compound. */
    @Internal
    public static Optional<Compression> ofStream(byte[] bytes, int start) {
        int magic = bytes.length < start + 2 ? 0 : (bytes[start] & 0xFF) << 8 | (bytes[start + 1] & 0xFF);
        return switch (magic) {
            case 0x1F8B -> Optional.of(GZIP);
            case 0x0A00 -> Optional.of(NONE);
            case 'L' << 8 | 'Z' -> Optional.of(LZ4);
            // RFC 1950: the method is 8, and the two bytes together are a multiple of 31.
            default -> (magic & 0x0F00) == 0x0800 && magic % 31 == 0 ? Optional.of(DEFLATE) : Optional.empty();
        };
    }

    OutputStream compressing(OutputStream out) throws IOException {
        return switch (this) {
            case GZIP -> new GZIPOutputStream(out, 8192);
            case DEFLATE -> new DeflaterOutputStream(out);
            case NONE -> out;
            case LZ4 -> new LZ4BlockOutputStream(out);
        };
    }

    InputStream decompressing(InputStream in) throws IOException {
        return switch (this) {
            case GZIP -> new GZIPInputStream(in, 8192);
            case DEFLATE -> new InflaterInputStream(in);
            case NONE -> in;
            case LZ4 -> LZ4BlockInputStream.newBuilder().build(in);
        };
    }
}
