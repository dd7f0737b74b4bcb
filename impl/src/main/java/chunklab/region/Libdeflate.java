package chunklab.region;

import com.fulcrumgenomics.jlibdeflate.DecompressionResult;
import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.util.Arrays;

/** One thread's libdeflate state. The binding frees the native memory when the thread's entry is collected. */
final class Libdeflate {
    static final boolean AVAILABLE = loads();

    /** What the thorough level makes of a real chunk is seldom less than this share of what the quick one does. */
    private static final double LIKELY_BEST_SHARE = 0.89;

    private static final int GZIP_FLAGS_AT = 3;

    private static final ThreadLocal<Libdeflate> OF_THREAD = ThreadLocal.withInitial(Libdeflate::new);

    private final LibdeflateCompressor quick = new LibdeflateCompressor(1);
    private final LibdeflateCompressor thorough = new LibdeflateCompressor(6);
    private final LibdeflateDecompressor decompressor = new LibdeflateDecompressor();

    private Libdeflate() {}

    /** A record takes whole sectors, so a slower level is tried only where it may save one. */
    static byte[] compress(byte[] raw) {
        Libdeflate state = OF_THREAD.get();
        byte[] stream = compress(raw, state.quick);
        if (Payload.sectorsFor((int) (stream.length * LIKELY_BEST_SHARE)) == Payload.sectorsFor(stream.length)) {
            return stream;
        }
        byte[] second = compress(raw, state.thorough);
        return second.length < stream.length ? second : stream;
    }

    private static byte[] compress(byte[] raw, LibdeflateCompressor compressor) {
        int bound = compressor.zlibCompressBound(raw.length);
        byte[] buffer = Buffers.borrow();
        byte[] out = bound <= buffer.length ? buffer : new byte[bound];
        byte[] stream = Arrays.copyOf(out, compressor.zlibCompress(raw, 0, raw.length, out, 0, bound));
        Buffers.giveBack(buffer);
        return stream;
    }

    /** The length, or -1 for a short buffer and for a bad stream. The binding cannot tell them apart; a stream can. */
    static int tryDecompress(Compression compression, byte[] stream, byte[] into) {
        LibdeflateDecompressor decompressor = OF_THREAD.get().decompressor;
        try {
            if (compression == Compression.DEFLATE) {
                return decompressor
                        .zlibDecompressEx(stream, 0, stream.length, into, 0, into.length)
                        .outputBytesProduced();
            }
            // The JDK also checks optional header fields, and reads on into a second stream, so those are left to it.
            DecompressionResult gzip = decompressor.gzipDecompressEx(stream, 0, stream.length, into, 0, into.length);
            boolean plain = stream[GZIP_FLAGS_AT] == 0 && gzip.inputBytesConsumed() == stream.length;
            return plain ? gzip.outputBytesProduced() : -1;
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
