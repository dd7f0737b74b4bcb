package chunklab.nbt;

import chunklab.Internal;

@Internal
public final class TagId {
    public static final int END = 0;
    public static final int BYTE = 1;
    public static final int SHORT = 2;
    public static final int INT = 3;
    public static final int LONG = 4;
    public static final int FLOAT = 5;
    public static final int DOUBLE = 6;
    public static final int BYTE_ARRAY = 7;
    public static final int STRING = 8;
    public static final int LIST = 9;
    public static final int COMPOUND = 10;
    public static final int INT_ARRAY = 11;
    public static final int LONG_ARRAY = 12;

    /** In the order of their ids, from {@link #BYTE}. */
    private static final Class<?>[] KINDS = {
        Tag.ByteTag.class,
        Tag.ShortTag.class,
        Tag.IntTag.class,
        Tag.LongTag.class,
        Tag.FloatTag.class,
        Tag.DoubleTag.class,
        Tag.ByteArrayTag.class,
        Tag.StringTag.class,
        ListTag.class,
        CompoundTag.class,
        Tag.IntArrayTag.class,
        Tag.LongArrayTag.class
    };

    private TagId() {}

    static int of(Tag tag) {
        int index = 0;
        while (KINDS[index] != tag.getClass()) {
            index++;
        }
        return BYTE + index;
    }
}
