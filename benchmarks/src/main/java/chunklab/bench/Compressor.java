package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.reports.records.CompressionTable;
import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.util.Native;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * One value of {@link Codec}'s parameter. It is for one thread.
 *
 * @param wholeRegions whether all of a region's chunks go into one stream, and not each into its own
 */
record Compressor(UnaryOperator<byte[]> compress, Futures.IOFunction<byte[], byte[]> decompress, boolean wholeRegions) {
    private static final int LINEAR_LEVEL = 6;

    /** The game's compressions use the JDK's deflate, as it does. */
    static Compressor named(String codec) {
        String[] parts = codec.split("-", 2);
        return switch (parts[0]) {
            case CompressionTable.LINEAR -> zstd(LINEAR_LEVEL, true);
            case "zstd" -> zstd(Integer.parseInt(parts[1]), false);
            case "libdeflate" ->
                new Compressor(
                        new LibdeflateCompressor(Integer.parseInt(parts[1]))::zlibCompress,
                        stream -> new Payload(Compression.DEFLATE, stream).decompress(DeflateEngine.LIBDEFLATE),
                        false);
            default -> {
                Compression compression = Compression.valueOf(codec.toUpperCase(Locale.ROOT));
                yield new Compressor(
                        nbt -> Payload.compress(nbt, compression, DeflateEngine.JDK)
                                .bytes(),
                        stream -> new Payload(compression, stream).decompress(DeflateEngine.JDK),
                        false);
            }
        };
    }

    private static Compressor zstd(int level, boolean wholeRegions) {
        return new Compressor(
                nbt -> Zstd.compress(nbt, level),
                stream -> Zstd.decompress(stream, (int) Zstd.getFrameContentSize(stream)),
                wholeRegions);
    }

    /** It is native code, which cannot run from a temporary folder that is mounted noexec. */
    static boolean hasZstd() {
        try {
            Native.load();
            return true;
        } catch (LinkageError cannotLoad) {
            return false;
        }
    }

    static byte[] joined(List<byte[]> chunks) {
        ByteBuffer all =
                ByteBuffer.allocate(chunks.stream().mapToInt(nbt -> nbt.length).sum());
        chunks.forEach(all::put);
        return all.array();
    }
}
