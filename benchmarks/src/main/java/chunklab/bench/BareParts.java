package chunklab.bench;

import chunklab.exec.Futures;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.RegionHeader;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The parts of a save and of a load, each alone: NBT, the codec, and the system calls. */
public class BareParts extends Defaults {
    private final LibdeflateDecompressor decompressor = new LibdeflateDecompressor();

    private List<byte[]> chunks;
    private List<CompoundTag> tags;
    private List<byte[]> streams;
    private byte[] buffer;
    private ByteBuffer sectors;
    private long[] offsets;
    private Scratch scratch;
    private FileChannel channel;

    @Setup
    public void setUp() throws IOException {
        chunks = ChunkSample.forBenchmarks();
        tags = chunks.stream().map(Futures.io(Nbt::read)).toList();
        streams = chunks.stream().map(BareParts::compress).toList();
        buffer =
                new byte[2 * chunks.stream().mapToInt(nbt -> nbt.length).max().orElseThrow() + RegionFile.HEADER_BYTES];
        sectors = ByteBuffer.allocateDirect(buffer.length);
        offsets = new long[chunks.size() + 1];
        offsets[0] = RegionFile.HEADER_BYTES;
        for (int index = 0; index < chunks.size(); index++) {
            offsets[index + 1] = offsets[index] + RegionHeader.bytesOnDisk(streams.get(index).length, false);
        }
        scratch = Scratch.create();
        channel = FileChannel.open(
                scratch.folder().resolve("file"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE);
        commit(chunks.size());
    }

    @Benchmark
    public byte[] saveNbt() {
        return Nbt.write(next(tags));
    }

    @Benchmark
    public byte[] saveCodec() {
        return compress(next(chunks));
    }

    @Benchmark
    @OperationsPerInvocation(Store.IN_FLIGHT)
    public void saveCalls() throws IOException {
        commit(Store.IN_FLIGHT);
    }

    @Benchmark
    public int loadCalls() throws IOException {
        int index = next(chunks.size());
        return channel.read(sectorsOf(index), offsets[index]);
    }

    @Benchmark
    public Object loadCodec() {
        byte[] stream = next(streams);
        return decompressor.zlibDecompressEx(stream, 0, stream.length, buffer, 0, buffer.length);
    }

    @Benchmark
    public CompoundTag loadNbt() throws IOException {
        return Nbt.read(next(chunks));
    }

    private static byte[] compress(byte[] nbt) {
        return Payload.compress(nbt, Compression.DEFLATE, DeflateEngine.LIBDEFLATE)
                .bytes();
    }

    private void commit(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            int index = next(chunks.size());
            channel.write(sectorsOf(index), offsets[index]);
        }
        channel.force(false);
        channel.write(sectors.clear().limit(RegionFile.HEADER_BYTES), 0);
        channel.force(false);
    }

    private ByteBuffer sectorsOf(int index) {
        return sectors.clear().limit((int) (offsets[index + 1] - offsets[index]));
    }

    @TearDown
    public void tearDown() throws IOException {
        channel.close();
        scratch.close();
    }
}
