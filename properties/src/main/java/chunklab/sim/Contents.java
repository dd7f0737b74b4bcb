package chunklab.sim;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytes of a file at one moment. Immutable; versions of a file share their unchanged blocks. */
public final class Contents implements DiskView.File {
    /** Blocks are kept in pages, so that a write to a large file copies one page and not a list of all its blocks. */
    private static final int PAGE = 64;

    static final Contents EMPTY = new Contents(new Block[0], 0);

    private static final int LARGE_BYTES = 1 << 19;

    /** By identity. Cutting a megabyte into blocks again for each of many runs would cost more than the runs do. */
    private static final Map<byte[], Contents> CONSTANTS = Collections.synchronizedMap(new IdentityHashMap<>());

    /** A page may be short or empty, and then ends in zeros. */
    private final Block[][] pages;

    private final long size;
    private long hash;

    Contents(Block[] blocks, long size) {
        this(new Block[pagesFor(blocks.length)][], size);
        Arrays.setAll(
                pages, page -> Arrays.copyOfRange(blocks, page * PAGE, Math.min(blocks.length, (page + 1) * PAGE)));
    }

    private Contents(Block[][] pages, long size) {
        this.pages = pages;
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

    private static int pagesFor(int blocks) {
        return (blocks + PAGE - 1) / PAGE;
    }

    public long size() {
        return size;
    }

    @Override
    public byte[] read(long position, int length) {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.max(0, Math.min(length, size - position)));
        read(bytes, position);
        return bytes.array();
    }

    void read(ByteBuffer into, long position) {
        for (long at = position; into.hasRemaining() && at < size; ) {
            int offset = (int) (at % Block.BYTES);
            int count = (int) Math.min(Math.min(Block.BYTES - offset, into.remaining()), size - at);
            into.put(block((int) (at / Block.BYTES)).bytes, offset, count);
            at += count;
        }
    }

    int blockCount() {
        return blocksFor(size);
    }

    Block block(int index) {
        return index < blockCount() && index % PAGE < pages[index / PAGE].length
                ? pages[index / PAGE][index % PAGE]
                : Block.ZERO;
    }

    /** A new array of a range of blocks. Those past the end are zeros. */
    Block[] blocks(int first, int end) {
        Block[] blocks = new Block[end - first];
        Arrays.fill(blocks, Block.ZERO);
        int stored = Math.min(end, blockCount());
        for (int index = first; index < stored; index += PAGE - index % PAGE) {
            Block[] page = pages[index / PAGE];
            int count = Math.min(stored - index, page.length - index % PAGE);
            if (count > 0) {
                System.arraycopy(page, index % PAGE, blocks, index - first, count);
            }
        }
        return blocks;
    }

    /** A file of another size, with these blocks in place of its own from {@code first} on. */
    Contents with(Block[] blocks, int first, long newSize) {
        int count = blocksFor(newSize);
        Block[][] changed = Arrays.copyOf(pages, pagesFor(count));
        Arrays.fill(changed, Math.min(pages.length, changed.length), changed.length, new Block[0]);
        if (count < blockCount() && count > 0) {
            // So that what was cut off does not come back when the file grows again.
            changed[changed.length - 1] = blocks((changed.length - 1) * PAGE, count);
        }
        int end = Math.min(count, first + blocks.length);
        for (int index = first; index < end; ) {
            int start = index / PAGE * PAGE;
            int stop = Math.min(end, start + PAGE);
            changed[index / PAGE] = blocks(start, Math.min(count, start + PAGE));
            System.arraycopy(blocks, index - first, changed[index / PAGE], index - start, stop - index);
            index = stop;
        }
        return new Contents(changed, newSize);
    }

    /** Cut short, or filled with zeros. */
    Contents resized(long newSize) {
        int last = (int) (newSize / Block.BYTES);
        int kept = (int) (newSize % Block.BYTES);
        return with(new Block[] {block(last).overwrite(kept, Block.ZERO.bytes, 0, Block.BYTES - kept)}, last, newSize);
    }

    Contents write(byte[] source, int from, int length, long position) {
        Contents constant =
                length >= LARGE_BYTES && from == position && from + length == source.length && size == position
                        ? CONSTANTS.get(source)
                        : null;
        if (constant != null && Arrays.equals(read(0, from), 0, from, source, 0, from)) {
            return constant;
        }
        int first = (int) (position / Block.BYTES);
        Block[] written = blocks(first, blocksFor(position + length));
        for (int index = 0, done = 0; done < length; index++) {
            int offset = (int) ((position + done) % Block.BYTES);
            int count = Math.min(Block.BYTES - offset, length - done);
            written[index] = written[index].overwrite(offset, source, from + done, count);
            done += count;
        }
        return with(written, first, Math.max(size, position + length));
    }

    // A race only computes the same value twice.
    long fingerprint() {
        if (hash == 0) {
            long sum = Fingerprint.mix(0, size);
            for (int index = 0; index < blockCount(); index++) {
                sum = Fingerprint.mix(sum, block(index).hash);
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
        for (int i = 0; contents != this && i < blockCount(); i++) {
            if (!Arrays.equals(block(i).bytes, contents.block(i).bytes)) {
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
