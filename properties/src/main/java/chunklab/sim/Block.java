package chunklab.sim;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** The 512 bytes that a disk writes whole. Immutable. */
final class Block {
    static final int BYTES = 512;
    static final Block ZERO = new Block(new byte[BYTES]);
    static final Block GARBAGE = garbage();

    /** A program that rewrites a whole file for each chunk writes the same blocks over and over. */
    private static final Block[] RECENT = new Block[1 << 16];

    final byte[] bytes;
    final long hash;

    Block(byte[] bytes) {
        this.bytes = bytes;
        // Each word is mixed with its place and not with the word before, so the processor does several at once.
        long sum = 0;
        ByteBuffer words = ByteBuffer.wrap(bytes);
        for (int at = 0; at < BYTES; at += Long.BYTES) {
            sum += Fingerprint.mix(at, words.getLong(at));
        }
        this.hash = sum;
    }

    /** This block with {@code length} bytes replaced; the same object if that changes nothing. */
    Block overwrite(int at, byte[] source, int from, int length) {
        if (Arrays.equals(bytes, at, at + length, source, from, from + length)) {
            return this;
        }
        byte[] changed = bytes.clone();
        System.arraycopy(source, from, changed, at, length);
        return new Block(changed).shared();
    }

    /** An equal block that was made lately, or else this one. A race only misses a chance to share. */
    private Block shared() {
        int place = (int) hash & (RECENT.length - 1);
        Block recent = RECENT[place];
        if (recent != null && recent.hash == hash && Arrays.equals(recent.bytes, bytes)) {
            return recent;
        }
        RECENT[place] = this;
        return this;
    }

    private static Block garbage() {
        byte[] bytes = new byte[BYTES];
        new Random(0).nextBytes(bytes);
        return new Block(bytes);
    }
}
