package chunklab.region;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.util.Arrays;

/** One thread's libdeflate state. The binding frees the native memory when the thread's entry is collected. */
final class Libdeflate {
    static final boolean AVAILABLE = loads();

    /** The lowest level whose files are as small as the game's, counted in sectors. */
    private static final int LEVEL = 5;

    private static final ThreadLocal<Libdeflate> OF_THREAD = ThreadLocal.withInitial(Libdeflate::new);

    private final LibdeflateCompressor compressor = new LibdeflateCompressor(LEVEL);
    private final LibdeflateDecompressor decompressor = new LibdeflateDecompressor();

    private Libdeflate() {}

    static byte[] compress(byte[] raw) {
        LibdeflateCompressor compressor = OF_THREAD.get().compressor;
        int bound = compressor.zlibCompressBound(raw.length);
        byte[] buffer = Buffers.borrow();
        byte[] out = bound <= buffer.length ? buffer : new byte[bound];
        byte[] stream = Arrays.copyOf(out, compressor.zlibCompress(raw, 0, raw.length, out, 0, bound));
        Buffers.giveBack(buffer);
        return stream;
    }

    /** The length, or -1 for a short buffer and for a bad stream. The binding cannot tell them apart; a stream can. */
    static int tryDecompress(byte[] stream, byte[] into) {
        try {
            return OF_THREAD
                    .get()
                    .decompressor
                    .zlibDecompressEx(stream, 0, stream.length, into, 0, into.length)
                    .outputBytesProduced();
        } catch (LibdeflateException largeOrBad) {
            return -1;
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
