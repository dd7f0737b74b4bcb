package chunklab.region;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's libdeflate state. The binding frees the native memory when the thread's entry is collected. */
final class Libdeflate {
    static final boolean AVAILABLE = loads();

    /** The lowest level whose files are as small as the game's, counted in sectors. */
    private static final int LEVEL = 5;

    private static final ThreadLocal<Libdeflate> OF_THREAD = ThreadLocal.withInitial(Libdeflate::new);

    private final LibdeflateCompressor compressor = new LibdeflateCompressor(LEVEL);
    private final LibdeflateDecompressor decompressor = new LibdeflateDecompressor();
    private final byte[] scratch = new byte[512 * 1024];

    private Libdeflate() {}

    static byte[] compress(byte[] raw) {
        Libdeflate own = OF_THREAD.get();
        int bound = own.compressor.zlibCompressBound(raw.length);
        byte[] out = bound <= own.scratch.length ? own.scratch : new byte[bound];
        return Arrays.copyOf(out, own.compressor.zlibCompress(raw, 0, raw.length, out, 0, bound));
    }

    /** Null for a very large chunk and for a bad stream. The binding cannot tell them apart; a streaming reader can. */
    static byte @Nullable [] tryDecompress(byte[] stream) {
        Libdeflate own = OF_THREAD.get();
        try {
            return Arrays.copyOf(
                    own.scratch,
                    own.decompressor
                            .zlibDecompressEx(stream, 0, stream.length, own.scratch, 0, own.scratch.length)
                            .outputBytesProduced());
        } catch (LibdeflateException largeOrBad) {
            return null;
        }
    }

    private static boolean loads() {
        try {
            new LibdeflateDecompressor().close();
            return true;
        } catch (LinkageError noNativeLibrary) {
            return false;
        }
    }
}
