package chunklab.nbt;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Builds tags from a cursor. */
final class NbtReader {
    private final NbtCursor in;

    /** Entries of the compounds being read, so that each gets one array of its exact size. */
    private Object[] stack = new Object[64];

    private int top;

    NbtReader(NbtCursor in) {
        this.in = in;
    }

    CompoundTag compound(int depth) throws NbtException {
        NbtCursor.checkDepth(depth);
        int base = top;
        for (int id = in.nextId(); id != TagId.END; id = in.nextId()) {
            String key = Strings.next(in).value();
            Tag value = value(id, depth + 1);
            if (top == stack.length) {
                stack = Arrays.copyOf(stack, 2 * top);
            }
            stack[top++] = key;
            stack[top++] = value;
        }
        CompoundTag compound = top == base ? new CompoundTag() : new CompoundTag(Arrays.copyOfRange(stack, base, top));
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
            case TagId.STRING -> Strings.next(in);
            case TagId.LIST -> list(depth);
            case TagId.COMPOUND -> compound(depth);
            case TagId.BYTE_ARRAY -> {
                int count = in.nextCount(TagId.BYTE);
                int start = in.take(count);
                yield new Tag.ByteArrayTag(Arrays.copyOfRange(in.bytes, start, start + count));
            }
            case TagId.INT_ARRAY -> {
                int[] values = new int[in.nextCount(TagId.INT)];
                slice(values.length * Integer.BYTES).asIntBuffer().get(values);
                yield new Tag.IntArrayTag(values);
            }
            case TagId.LONG_ARRAY -> {
                long[] values = new long[in.nextCount(TagId.LONG)];
                slice(values.length * Long.BYTES).asLongBuffer().get(values);
                yield new Tag.LongArrayTag(values);
            }
            default -> throw new IllegalArgumentException("tag id " + id + " has no value");
        };
    }

    private ListTag list(int depth) throws NbtException {
        NbtCursor.checkDepth(depth);
        int elementId = in.nextId();
        int count = in.nextCount(elementId);
        // Grown as elements arrive: nested lists could each claim all the bytes that are left.
        Tag[] elements = new Tag[Math.min(count, 256)];
        for (int i = 0; i < count; i++) {
            if (i == elements.length) {
                elements = Arrays.copyOf(elements, Math.min(count, 2 * i));
            }
            elements[i] = value(elementId, depth + 1);
        }
        return new ListTag(elementId, List.of(elements));
    }

    private ByteBuffer slice(int length) throws NbtException {
        return ByteBuffer.wrap(in.bytes, in.take(length), length);
    }
}
