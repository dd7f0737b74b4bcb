package chunklab.nbt;

/** Uncompressed NBT whose root is a compound with an empty name. Reading and then writing gives the same bytes. */
public final class Nbt {
    public static final int MAX_DEPTH = 512;

    /**
     * The limit on NBT and its tree together, so that reading fits a heap of 512 MB. It counts the bytes of the NBT, 48
     * for each tag, and what the arrays, distinct strings and very large compounds that are built take. The largest
     * real chunk seen has 24 MB of NBT, which leaves room for about six million tags.
     */
    public static final int MAX_TREE_BYTES = 320 << 20;

    private Nbt() {}

    public static CompoundTag read(byte[] nbt) throws NbtException {
        return read(nbt, nbt.length);
    }

    /**
     * From the first {@code length} bytes. The tags share nothing with the array.
     *
     * @throws NbtException if it is malformed, or past {@link #MAX_DEPTH} or {@link #MAX_TREE_BYTES}
     */
    public static CompoundTag read(byte[] nbt, int length) throws NbtException {
        return new NbtReader(new NbtCursor(nbt, length), null).compound(1);
    }

    /** How many of the first {@code length} bytes the NBT takes. It is checked, and no tag is built. */
    public static int lengthOf(byte[] nbt, int length) throws NbtException {
        NbtCursor in = new NbtCursor(nbt, length);
        in.skip(TagId.COMPOUND, 1);
        return in.position();
    }

    /** Throws IllegalArgumentException for what {@link #read} would refuse, or a string of more than 65,535 bytes. */
    public static byte[] write(CompoundTag root) {
        try {
            return NbtWriter.write(root);
        } catch (NbtException pastLimit) {
            throw new IllegalArgumentException(pastLimit.getMessage(), pastLimit);
        }
    }
}
