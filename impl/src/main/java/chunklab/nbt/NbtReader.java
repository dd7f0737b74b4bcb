package chunklab.nbt;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds tags from a cursor. */
final class NbtReader {
    /** No strings can take NBT of up to this size near the limit on its tree, so they are not counted. */
    private static final int SMALL_NBT_BYTES = 1 << 20;

    private static final int MOST_SHARED_STRINGS = 1 << 16;
    private static final int EMPTY_STRING_BYTES = 64;
    private static final Tag DROPPED = new Tag.IntTag(0);

    private record Read(int start, int length, int depth, long treeBytes, Tag tag) {}

    private final NbtCursor in;
    private final Map<String, Read> lastByKey = new HashMap<>();
    private final @Nullable String unwantedKey;

    /** Those that have been counted. What {@link Strings} shares depends on other threads, and a limit must not. */
    private final @Nullable Map<String, Tag.StringTag> counted;

    /** Entries of the compounds being read, so that each gets one array of its exact size. */
    private Object[] stack = new Object[64];

    private int top;

    /** If not, each tag is dropped as soon as it has been counted. */
    private boolean keeps = true;

    NbtReader(NbtCursor in, @Nullable String unwantedKey) {
        this.in = in;
        this.unwantedKey = unwantedKey;
        this.counted = in.end > SMALL_NBT_BYTES ? new HashMap<>() : null;
    }

    /** Throws where reading would find the NBT too large, without the memory that reading takes. */
    static void checkLimit(byte[] nbt, int length) throws NbtException {
        if (length > SMALL_NBT_BYTES) {
            NbtReader counter = new NbtReader(new NbtCursor(nbt, length), null);
            counter.keeps = false;
            counter.compound(1);
        }
    }

    CompoundTag compound(int depth) throws NbtException {
        NbtCursor.checkDepth(depth);
        int base = top;
        for (int id = in.nextMemberId(); id != TagId.END; id = in.nextMemberId()) {
            String key = string().value();
            if (unwantedKey != null && id == TagId.COMPOUND && unwantedKey.equals(key)) {
                in.skip(id, depth + 1);
                continue;
            }
            Tag value = unwantedKey != null && id == TagId.COMPOUND
                    ? repeatedOrNew(key, depth + 1)
                    : kept(value(id, depth + 1));
            if (top == stack.length) {
                stack = Arrays.copyOf(stack, 2 * top);
            }
            stack[top++] = key;
            stack[top++] = value;
        }
        int size = (top - base) / 2;
        in.charge(size > CompoundTag.MOST_IN_ARRAY ? (long) size * NbtCursor.TAG_BYTES : 0);
        CompoundTag compound = size == 0 ? new CompoundTag() : new CompoundTag(Arrays.copyOfRange(stack, base, top));
        top = base;
        return compound;
    }

    Tag value(int id, int depth) throws NbtException {
        return switch (id) {
            case TagId.BYTE -> new Tag.ByteTag(in.nextByte());
            case TagId.SHORT -> new Tag.ShortTag(in.nextShort());
            case TagId.INT -> new Tag.IntTag(in.nextInt());
            case TagId.LONG -> new Tag.LongTag(in.nextLong());
            case TagId.FLOAT -> new Tag.FloatTag(Float.intBitsToFloat(in.nextInt()));
            case TagId.DOUBLE -> new Tag.DoubleTag(Double.longBitsToDouble(in.nextLong()));
            case TagId.STRING -> string();
            case TagId.LIST -> list(depth);
            case TagId.COMPOUND -> compound(depth);
            case TagId.BYTE_ARRAY -> {
                int count = arrayLength(TagId.BYTE, Byte.BYTES);
                int start = in.take(count);
                yield new Tag.ByteArrayTag(Arrays.copyOfRange(in.bytes, start, start + count));
            }
            case TagId.INT_ARRAY -> {
                int[] values = new int[arrayLength(TagId.INT, Integer.BYTES)];
                int length = values.length * Integer.BYTES;
                ByteBuffer.wrap(in.bytes, in.take(length), length).asIntBuffer().get(values);
                yield new Tag.IntArrayTag(values);
            }
            case TagId.LONG_ARRAY -> {
                long[] values = new long[arrayLength(TagId.LONG, Long.BYTES)];
                int start = in.take(values.length * Long.BYTES);
                // Half of a chunk is such arrays, and this loop is faster than a LongBuffer's bulk copy.
                for (int i = 0; i < values.length; i++) {
                    values[i] = (long) NbtCursor.LONG.get(in.bytes, start + i * Long.BYTES);
                }
                yield new Tag.LongArrayTag(values);
            }
            default -> throw new IllegalArgumentException("tag id " + id + " has no value");
        };
    }

    /** Most sections have the blocks or the biomes of the one before, and a scan's tree is only looked at. */
    private Tag repeatedOrNew(String key, int depth) throws NbtException {
        int start = in.position();
        Read last = lastByKey.get(key);
        if (last != null && last.depth == depth && in.repeats(last.start, last.length)) {
            in.take(last.length);
            in.charge(last.treeBytes);
            return last.tag;
        }
        long before = in.treeBytes();
        Tag tag = compound(depth);
        // What a string costs in large NBT depends on whether it was seen before.
        if (counted == null) {
            lastByKey.put(key, new Read(start, in.position() - start, depth, in.treeBytes() - before, tag));
        }
        return tag;
    }

    private Tag kept(Tag tag) {
        return keeps ? tag : DROPPED;
    }

    private ListTag list(int depth) throws NbtException {
        NbtCursor.checkDepth(depth);
        int elementId = in.nextId();
        int count = in.nextListCount(elementId);
        // Grown as elements arrive: nested lists could each claim all the bytes that are left.
        Tag[] elements = new Tag[Math.min(count, 256)];
        for (int i = 0; i < count; i++) {
            if (i == elements.length) {
                elements = Arrays.copyOf(elements, Math.min(count, 2 * i));
            }
            elements[i] = kept(value(elementId, depth + 1));
        }
        return new ListTag(elementId, keeps ? List.of(elements) : List.of());
    }

    private Tag.StringTag string() throws NbtException {
        Tag.StringTag string = Strings.next(in);
        if (counted == null) {
            return string;
        }
        Tag.StringTag known = counted.get(string.value());
        if (known != null) {
            return known;
        }
        in.charge(EMPTY_STRING_BYTES + (long) Character.BYTES * string.value().length());
        if (counted.size() < MOST_SHARED_STRINGS) {
            counted.put(string.value(), string);
        }
        return string;
    }

    private int arrayLength(int elementId, int elementBytes) throws NbtException {
        int length = in.nextCount(elementId);
        in.charge((long) length * elementBytes);
        return length;
    }
}
