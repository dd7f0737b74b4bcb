package chunklab.conform;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;

/** The game's compressions, through the game's own streams and not the library's, which is itself under test. */
enum GameCodec {
    GZIP(1),
    ZLIB(2),
    NONE(3),
    LZ4(4);

    final int id;

    GameCodec(int id) {
        this.id = id;
    }

    byte[] compress(byte[] nbt) {
        ByteArrayOutputStream payload = new ByteArrayOutputStream();
        try (OutputStream out = switch (this) {
            case GZIP -> new GZIPOutputStream(payload);
            case ZLIB -> new DeflaterOutputStream(payload);
            case NONE -> payload;
            case LZ4 -> new LZ4BlockOutputStream(payload);
        }) {
            out.write(nbt);
        } catch (IOException inMemory) {
            throw new UncheckedIOException(inMemory);
        }
        return payload.toByteArray();
    }
}
