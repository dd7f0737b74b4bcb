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
     * Whether the first {@code count} numbers are below the limit, tried a word at a time. Each number's low bits get an
     * addend that makes them carry into its top bit just if they reach the limit's. A limit in the upper half of the
     * range is then reached by a number with the carry and its own top bit, and any other limit by one with either.
     */
    boolean areAllBelow(int limit, int count) {
        long ones = Long.divideUnsigned(lowest(perWord), lowest(1));
        long half = 1L << (bits - 1);
        long lowBits = ones * (half - 1);
        long addend = ones * ((limit > half ? 2 * half : half) - limit);
        long last = words[words.length - 1] & lowest((count - 1) % perWord + 1);
        long both = ((last & lowBits) + addend) & last;
        long either = ((last & lowBits) + addend) | last;
        for (int word = 0; word < words.length - 1; word++) {
            long carries = (words[word] & lowBits) + addend;
            both |= carries & words[word];
            either |= carries | words[word];
        }
        return ((limit > half ? both : either) & (ones * half)) == 0;
    }

    /** The bits of a word's first numbers. The others may hold anything. */
    private long lowest(int numbers) {
        return -1L >>> (Long.SIZE - numbers * bits);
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
