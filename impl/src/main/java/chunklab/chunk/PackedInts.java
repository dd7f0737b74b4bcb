package chunklab.chunk;

/** Small numbers in longs as the game packs them: low bits first, and none spanning two longs. */
final class PackedInts {
    final int bits;
    final long[] words;
    private final int perWord;

    /** With 0 bits every number is 0, and there are no words. */
    PackedInts(int bits, int count) {
        this(bits, new long[wordsFor(bits, count)]);
    }

    PackedInts(int bits, long[] words) {
        this.bits = bits;
        this.words = words;
        this.perWord = bits == 0 ? 0 : Long.SIZE / bits;
    }

    /** The bits that tell this many values apart. */
    static int bitsFor(int values) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(values - 1);
    }

    static int wordsFor(int bits, int count) {
        return bits == 0 ? 0 : (count - 1) / (Long.SIZE / bits) + 1;
    }

    int get(int index) {
        return bits == 0 ? 0 : (int) (words[index / perWord] >>> (index % perWord * bits)) & ((1 << bits) - 1);
    }

    /**
     * Whether the first {@code count} numbers are below the limit. Adding what the limit lacks of {@code 2^bits} makes
     * just those carry that are not, so every other number of a word is tried in one addition.
     */
    boolean areAllBelow(int limit, int count) {
        if (bits == 0 || limit == 1 << bits) {
            return true;
        }
        long ones = 0;
        for (int at = 0; at < perWord; at += 2) {
            ones |= 1L << (at * bits);
        }
        long mask = (ones << bits) - ones;
        long addend = ones * ((1L << bits) - limit);
        long sums = 0;
        for (int word = 0; word < words.length; word++) {
            long used = words[word] & (-1L >>> (Long.SIZE - bits * Math.min(perWord, count - word * perWord)));
            sums |= ((used & mask) + addend) | (((used >>> bits) & mask) + addend);
        }
        return (sums & (ones << bits)) == 0;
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
