package chunklab.nbt;

/** Uncompressed NBT whose root is a compound with an empty name. Reading and then writing gives the same bytes. */
public final class Nbt {
    public static final int MAX_DEPTH = 512;

    private Nbt() {}

    public static CompoundTag read(byte[] nbt) throws NbtException {
        return read(nbt, nbt.length);
    }

    /** From the first {@code length} bytes. The tags share nothing with the array. */
    public static CompoundTag read(byte[] nbt, int length) throws NbtException {
        return new NbtReader(new NbtCursor(nbt, length)).compound(1);
    }

    /** Throws IllegalArgumentException past {@link #MAX_DEPTH}, or for a string of more than 65,535 bytes. */
    public static byte[] write(CompoundTag root) {
        return NbtWriter.write(root);
    }
}
