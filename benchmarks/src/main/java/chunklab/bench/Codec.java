package chunklab.bench;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * What does a compression cost, in time and in space? Only deflate, lz4 and none are the game's. An operation is one
 * chunk, except under linear, where it is all the chunks as one stream.
 */
public class Codec extends Defaults {
    @Param({"deflate", "lz4", "none", "linear", "libdeflate-1", "libdeflate-5", "libdeflate-9", "zstd-3"})
    public String codec;

    /** How many chunks an operation handles. */
    int streamChunks;

    private Compressor compressor;
    private List<byte[]> inputs;
    private List<byte[]> streams;
    private long[] offsets;
    private Path path;
    private RandomAccessFile file;

    @Setup
    public void setUp(Sizes sizes, WorldSizes world) throws IOException {
        ChunkSample sample = ChunkSample.chosen();
        open(sample.timedNbt(), sizes);
        world.record(sample, Footprint.of(sample, codec), streamChunks);
    }

    final void open(List<byte[]> chunks, Sizes sizes) throws IOException {
        compressor = Compressor.named(codec);
        inputs = compressor.wholeRegions() ? List.of(Compressor.joined(chunks)) : chunks;
        streams = inputs.stream().map(compressor.compress()).toList();
        sizes.record(streams);
        Extras.gauge("sectorBytes", (double) sizes.bytesOnDisk() / sizes.chunks());
        // It is never synced, so it need not be on the disk that is being measured.
        path = Files.createTempFile(
                Path.of(System.getProperty(Scratch.PROPERTY, System.getProperty("java.io.tmpdir"))), "chunklab-", null);
        path.toFile().deleteOnExit();
        file = new RandomAccessFile(path.toFile(), "rw");
        offsets = new long[streams.size()];
        for (int index = 0; index < offsets.length; index++) {
            offsets[index] = file.getFilePointer();
            file.write(streams.get(index));
        }
        streamChunks = chunks.size() / inputs.size();
    }

    @Benchmark
    public byte[] compress() {
        return compressor.compress().apply(next(inputs));
    }

    @Benchmark
    public byte[] decompress() throws IOException {
        return compressor.decompress().apply(next(streams));
    }

    /** From NBT to a file in the system's cache: all of a save that depends on the compression. */
    @Benchmark
    public void save() throws IOException {
        int index = next(offsets.length);
        file.seek(offsets[index]);
        file.write(compressor.compress().apply(inputs.get(index)));
    }

    /** And back. */
    @Benchmark
    public byte[] load() throws IOException {
        int index = next(offsets.length);
        byte[] stream = new byte[streams.get(index).length];
        file.seek(offsets[index]);
        file.readFully(stream);
        return compressor.decompress().apply(stream);
    }

    @TearDown
    public void tearDown() throws IOException {
        file.close();
        Files.delete(path);
    }
}
