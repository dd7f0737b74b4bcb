package chunklab.nbt;

import static chunklab.nbt.NbtCursor.INT;
import static chunklab.nbt.NbtCursor.LONG;
import static chunklab.nbt.NbtCursor.SHORT;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Encodes tags into a buffer that each thread keeps between calls. */
final class NbtWriter {
    private static final int KEPT_BYTES = 256 * 1024;
    private static final ThreadLocal<byte[]> KEPT = ThreadLocal.withInitial(() -> new byte[KEPT_BYTES]);

    private byte[] out = KEPT.get();
    private int end;

    private NbtWriter() {}

    static byte[] write(CompoundTag root) {
        NbtWriter writer = new NbtWriter();
        writer.member("", root, 0);
        try {
            NbtReader.checkLimit(writer.out, writer.end);
        } catch (NbtException tooLarge) {
            throw new IllegalArgumentException(tooLarge.getMessage(), tooLarge);
        }
        return Arrays.copyOf(writer.out, writer.end);
    }

    private void member(String key, Tag member, int depth) {
        int idAt = reserve(1);
        bytes(Strings.encode(key));
        int id = value(member, depth + 1);
        out[idAt] = (byte) id;
    }

    /** Returns the tag's id. Testing for each class, commonest first, is cheaper than a call that has twelve targets. */
    private int value(Tag tag, int depth) {
        if (tag instanceof Tag.StringTag string) {
            bytes(Strings.encode(string.value()));
            return TagId.STRING;
        } else if (tag instanceof CompoundTag compound) {
            compound(compound, depth);
            return TagId.COMPOUND;
        } else if (tag instanceof Tag.IntTag number) {
            putInt(number.value());
            return TagId.INT;
        } else if (tag instanceof ListTag list) {
            list(list, depth);
            return TagId.LIST;
        }
        numbers(tag);
        return tag.id();
    }

    private void compound(CompoundTag compound, int depth) {
        checkDepth(depth);
        if (compound.onlyInMap()) {
            compound.forEach((key, member) -> member(key, member, depth));
        } else {
            for (int i = 0; i < compound.size(); i++) {
                member(compound.keyAt(i), compound.valueAt(i), depth);
            }
        }
        putByte(TagId.END);
    }

    private void list(ListTag list, int depth) {
        checkDepth(depth);
        List<Tag> elements = list.elements();
        putByte(list.elementId());
        putInt(elements.size());
        for (int i = 0; i < elements.size(); i++) {
            value(elements.get(i), depth + 1);
        }
    }

    private void numbers(Tag tag) {
        switch (tag.id()) {
            case TagId.BYTE -> putByte(((Tag.ByteTag) tag).value());
            case TagId.SHORT -> {
                int at = reserve(Short.BYTES);
                SHORT.set(out, at, ((Tag.ShortTag) tag).value());
            }
            case TagId.LONG -> putLong(((Tag.LongTag) tag).value());
            case TagId.FLOAT -> putInt(Float.floatToRawIntBits(((Tag.FloatTag) tag).value()));
            case TagId.DOUBLE -> putLong(Double.doubleToRawLongBits(((Tag.DoubleTag) tag).value()));
            case TagId.BYTE_ARRAY -> {
                byte[] values = ((Tag.ByteArrayTag) tag).value();
                putInt(values.length);
                bytes(values);
            }
            case TagId.INT_ARRAY -> {
                int[] values = ((Tag.IntArrayTag) tag).value();
                array(values.length, Integer.BYTES).asIntBuffer().put(values);
            }
            case TagId.LONG_ARRAY -> {
                long[] values = ((Tag.LongArrayTag) tag).value();
                array(values.length, Long.BYTES).asLongBuffer().put(values);
            }
            default -> throw new IllegalArgumentException("not a number or an array: " + tag);
        }
    }

    /** Writes the count and returns the space for the elements. */
    private ByteBuffer array(int count, int elementBytes) {
        putInt(count);
        checkFits((long) count * elementBytes);
        int at = reserve(count * elementBytes);
        return ByteBuffer.wrap(out, at, end - at);
    }

    private void putByte(int value) {
        int at = reserve(1);
        out[at] = (byte) value;
    }

    private void putInt(int value) {
        int at = reserve(Integer.BYTES);
        INT.set(out, at, value);
    }

    private void putLong(long value) {
        int at = reserve(Long.BYTES);
        LONG.set(out, at, value);
    }

    private void bytes(byte[] bytes) {
        int at = reserve(bytes.length);
        System.arraycopy(bytes, 0, out, at, bytes.length);
    }

    /** Returns where the bytes go. It may replace {@code out}, so that must be read afterwards. */
    private int reserve(int bytes) {
        if (bytes > out.length - end) {
            checkFits((long) end + bytes);
            out = Arrays.copyOf(out, Math.max(end + bytes, Math.min(out.length + out.length / 2, Nbt.MAX_TREE_BYTES)));
        }
        end += bytes;
        return end - bytes;
    }

    private static void checkFits(long bytes) {
        if (bytes > Nbt.MAX_TREE_BYTES) {
            throw new IllegalArgumentException(NbtCursor.TOO_LARGE);
        }
    }

    private static void checkDepth(int depth) {
        if (depth > Nbt.MAX_DEPTH) {
            throw new IllegalArgumentException("NBT is nested at most " + Nbt.MAX_DEPTH + " deep");
        }
    }
}
