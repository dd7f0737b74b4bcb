package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.store.RawRegion;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A region file as the game leaves it, written with none of the library's region code. A save takes the first gap that
 * fits and then frees the old sectors, so old versions and their tails stay behind.
 */
final class PlayedRegion {
    static final int SECTOR = 4096;

    /** {@code offset} is that of the stream. */
    record Version(ChunkPos chunk, CompoundTag nbt, ByteBuffer stream, int offset) {
        boolean isWholeIn(byte[] file) {
            return offset + stream.limit() <= file.length
                    && ByteBuffer.wrap(file, offset, stream.limit()).equals(stream);
        }
    }

    final List<Version> versions = new ArrayList<>();

    private final BitSet used = new BitSet();
    private ByteBuffer bytes = ByteBuffer.allocate(2 * SECTOR);

    static int entryOf(ChunkPos chunk) {
        return 4 * ((chunk.x() & 31) + 32 * (chunk.z() & 31));
    }

    static byte[] deflated(byte[] nbt) {
        return RawRegion.stream(nbt, 2);
    }

    void save(ChunkPos chunk, CompoundTag nbt, int time) {
        byte[] stream = deflated(Nbt.write(nbt));
        int count = (stream.length + 5 + SECTOR - 1) / SECTOR;
        int first = 2;
        while (!used.get(first, first + count).isEmpty()) {
            first++;
        }
        used.set(first, first + count);
        bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), Math.max(bytes.capacity(), (first + count) * SECTOR)));
        bytes.position(first * SECTOR).putInt(stream.length + 1).put((byte) 2).put(stream);
        point(chunk, first << 8 | count, time);
        versions.add(new Version(chunk, nbt, ByteBuffer.wrap(stream), first * SECTOR + 5));
    }

    void delete(ChunkPos chunk, int time) {
        point(chunk, 0, time);
    }

    byte[] file() {
        return bytes.array().clone();
    }

    private void point(ChunkPos chunk, int location, int time) {
        int old = bytes.getInt(entryOf(chunk));
        used.clear(old >>> 8, (old >>> 8) + (old & 0xFF));
        bytes.putInt(entryOf(chunk), location).putInt(SECTOR + entryOf(chunk), time);
    }
}
