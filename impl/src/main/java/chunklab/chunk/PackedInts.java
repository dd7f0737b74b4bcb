package chunklab.chunk;

import chunklab.nbt.NbtException;

/** Small numbers in longs as the game packs them: low bits first, and none spanning two longs. */
final class PackedInts {
    final int bits;
    final long[] words;
    private final int perWord;

    /** With 0 bits every number is 0, and there are no words. */
    PackedInts(int bits, int count) {
        this(bits, new long[wordsFor(bits, count)]);
    }

    private PackedInts(int bits, long[] words) {
        this.bits = bits;
        this.words = words;
        this.perWord = bits == 0 ? 0 : Long.SIZE / bits;
    }

    static PackedInts of(int bits, int count, long[] words) throws NbtException {
        if (words.length != wordsFor(bits, count)) {
            throw new NbtException(count + " entries of " + bits + " bits take " + wordsFor(bits, count)
                    + " longs, not " + words.length);
        }
        return new PackedInts(bits, words);
    }

    /** The bits that tell this many values apart. */
    static int bitsFor(int values) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(values - 1);
    }

    private static int wordsFor(int bits, int count) {
        return bits == 0 ? 0 : (count - 1) / (Long.SIZE / bits) + 1;
    }

    int get(int index) {
        return bits == 0 ? 0 : (int) (words[index / perWord] >>> (index % perWord * bits)) & ((1 << bits) - 1);
    }

    void set(int index, int value) {
        if (bits != 0) {
            int word = index / perWord;
            int shift = index % perWord * bits;
            words[word] = (words[word] & ~(((1L << bits) - 1) << shift)) | ((long) value << shift);
        }
    }

    PackedInts copy() {
        return new PackedInts(bits, words.clone());
    }
}
