package chunklab.sim;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** The 512 bytes that a disk writes whole. Immutable. */
final class Block {
    static final int BYTES = 512;
    static final Block ZERO = new Block(new byte[BYTES]);
    static final Block GARBAGE = garbage();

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
        return new Block(changed);
    }

    private static Block garbage() {
        byte[] bytes = new byte[BYTES];
        new Random(0).nextBytes(bytes);
        return new Block(bytes);
    }
}
