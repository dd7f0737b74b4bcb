package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** What does it cost to compress a chunk, and to get it back? Only deflate and lz4 are the game's. */
public class Codec extends Defaults {
    @Param({"deflate", "lz4", "libdeflate-1", "libdeflate-3", "libdeflate-5", "libdeflate-6", "libdeflate-9", "zstd-3"})
    public String codec;

    private List<byte[]> chunks;
    private List<byte[]> streams;
    private UnaryOperator<byte[]> compressor;
    private Futures.IOFunction<byte[], byte[]> decompressor;

    @Setup
    public void setUp(Sizes sizes) throws IOException {
        String[] parts = codec.split("-", 2);
        switch (parts[0]) {
            case "zstd" -> {
                int level = Integer.parseInt(parts[1]);
                compressor = nbt -> Zstd.compress(nbt, level);
                decompressor = stream -> Zstd.decompress(stream, (int) Zstd.getFrameContentSize(stream));
            }
            case "libdeflate" -> {
                compressor = new LibdeflateCompressor(Integer.parseInt(parts[1]))::zlibCompress;
                decompressor = stream -> new Payload(Compression.DEFLATE, stream).decompress(DeflateEngine.LIBDEFLATE);
            }
            default -> {
                Compression compression = Compression.valueOf(codec.toUpperCase(Locale.ROOT));
                compressor = nbt ->
                        Payload.compress(nbt, compression, DeflateEngine.JDK).bytes();
                decompressor = stream -> new Payload(compression, stream).decompress(DeflateEngine.JDK);
            }
        }
        chunks = ChunkSample.forBenchmarks();
        streams = chunks.stream().map(compressor).toList();
        sizes.record(streams);
        Extras.gauge("sectorBytes", (double) sizes.bytesOnDisk() / sizes.chunks());
    }

    @Benchmark
    public byte[] compress() {
        return compressor.apply(next(chunks));
    }

    @Benchmark
    public byte[] decompress() throws IOException {
        return decompressor.apply(next(streams));
    }
}
