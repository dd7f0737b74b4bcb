package chunklab.sim;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytes of a file at one moment. Immutable; versions of a file share their unchanged blocks. */
public final class Contents {
    static final Contents EMPTY = new Contents(new Block[0], 0);

    private static final int LARGE_BYTES = 1 << 19;

    /** By identity. Cutting a megabyte into blocks again for each of many runs would cost more than the runs do. */
    private static final Map<byte[], Contents> CONSTANTS = Collections.synchronizedMap(new IdentityHashMap<>());

    private final Block[] blocks;
    private final long size;
    private long hash;

    Contents(Block[] blocks, long size) {
        this.blocks = blocks;
        this.size = size;
    }

    /** The contents of an array that will never change, and may be written to simulated disks many times. */
    public static Contents ofConstant(byte[] bytes) {
        Contents contents = EMPTY.write(bytes, 0, bytes.length, 0);
        if (bytes.length >= LARGE_BYTES) {
            CONSTANTS.put(bytes, contents);
        }
        return contents;
    }

    static int blocksFor(long bytes) {
        return Math.toIntExact((bytes + Block.BYTES - 1) / Block.BYTES);
    }

    public long size() {
        return size;
    }

    /** Fewer than {@code length} if the file ends first. */
    public byte[] read(long position, int length) {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.max(0, Math.min(length, size - position)));
        read(bytes, position);
        return bytes.array();
    }

    void read(ByteBuffer into, long position) {
        for (long at = position; into.hasRemaining() && at < size; ) {
            int offset = (int) (at % Block.BYTES);
            int count = (int) Math.min(Math.min(Block.BYTES - offset, into.remaining()), size - at);
            into.put(blocks[(int) (at / Block.BYTES)].bytes, offset, count);
            at += count;
        }
    }

    int blockCount() {
        return blocks.length;
    }

    Block block(int index) {
        return index < blocks.length ? blocks[index] : Block.ZERO;
    }

    /** A new array of blocks for a file of another size, cut short or filled with zeros. */
    Block[] blocksResized(long newSize) {
        Block[] resized = Arrays.copyOf(blocks, blocksFor(newSize));
        Arrays.fill(resized, Math.min(blocks.length, resized.length), resized.length, Block.ZERO);
        return resized;
    }

    Contents write(byte[] source, int from, int length, long position) {
        Contents constant =
                length >= LARGE_BYTES && from == position && from + length == source.length && size == position
                        ? CONSTANTS.get(source)
                        : null;
        if (constant != null && Arrays.equals(read(0, from), 0, from, source, 0, from)) {
            return constant;
        }
        long newSize = Math.max(size, position + length);
        Block[] written = blocksResized(newSize);
        for (int done = 0; done < length; ) {
            int index = (int) ((position + done) / Block.BYTES);
            int offset = (int) ((position + done) % Block.BYTES);
            int count = Math.min(Block.BYTES - offset, length - done);
            written[index] = written[index].overwrite(offset, source, from + done, count);
            done += count;
        }
        return new Contents(written, newSize);
    }

    // A race only computes the same value twice.
    long fingerprint() {
        if (hash == 0) {
            long sum = Fingerprint.mix(0, size);
            for (Block block : blocks) {
                sum = Fingerprint.mix(sum, block.hash);
            }
            hash = sum;
        }
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Contents contents) || size != contents.size) {
            return false;
        }
        for (int i = 0; contents != this && i < blocks.length; i++) {
            if (!Arrays.equals(blocks[i].bytes, contents.blocks[i].bytes)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(fingerprint());
    }
}
