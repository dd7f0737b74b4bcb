package chunklab.nbt;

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

    static byte[] write(CompoundTag root) throws NbtException {
        NbtWriter writer = new NbtWriter();
        writer.member("", root, 0);
        NbtReader.checkLimit(writer.out, writer.end);
        return Arrays.copyOf(writer.out, writer.end);
    }

    private void member(String key, Tag member, int depth) throws NbtException {
        int idAt = reserve(1);
        bytes(Strings.encode(key));
        int id = value(member, depth + 1);
        out[idAt] = (byte) id;
    }

    /** Returns the tag's id. Testing for each class, commonest first, is cheaper than asking for it. */
    private int value(Tag tag, int depth) throws NbtException {
        if (tag instanceof Tag.StringTag string) {
            bytes(Strings.encode(string.value()));
            return TagId.STRING;
        } else if (tag instanceof CompoundTag compound) {
            compound(compound, depth);
            return TagId.COMPOUND;
        } else if (tag instanceof ListTag list) {
            list(list, depth);
            return TagId.LIST;
        }
        numbers(tag);
        return tag.id();
    }

    private void compound(CompoundTag compound, int depth) throws NbtException {
        NbtCursor.checkDepth(depth);
        Object[] entries = compound.entries();
        for (int i = 0, count = 2 * compound.size(); i < count; i += 2) {
            member((String) entries[i], (Tag) entries[i + 1], depth);
        }
        number(TagId.END, Byte.BYTES);
    }

    private void list(ListTag list, int depth) throws NbtException {
        NbtCursor.checkDepth(depth);
        List<Tag> elements = list.elements();
        number(list.elementId(), Byte.BYTES);
        number(elements.size(), Integer.BYTES);
        for (int i = 0; i < elements.size(); i++) {
            value(elements.get(i), depth + 1);
        }
    }

    private void numbers(Tag tag) throws NbtException {
        if (tag instanceof Tag.IntTag number) {
            number(number.value(), Integer.BYTES);
        } else if (tag instanceof Tag.ByteTag number) {
            number(number.value(), Byte.BYTES);
        } else if (tag instanceof Tag.ShortTag number) {
            number(number.value(), Short.BYTES);
        } else if (tag instanceof Tag.LongTag number) {
            number(number.value(), Long.BYTES);
        } else if (tag instanceof Tag.FloatTag number) {
            number(Float.floatToRawIntBits(number.value()), Float.BYTES);
        } else if (tag instanceof Tag.DoubleTag number) {
            number(Double.doubleToRawLongBits(number.value()), Double.BYTES);
        } else if (tag instanceof Tag.ByteArrayTag bytes) {
            array(bytes.value().length, Byte.BYTES).put(bytes.value());
        } else if (tag instanceof Tag.IntArrayTag ints) {
            array(ints.value().length, Integer.BYTES).asIntBuffer().put(ints.value());
        } else if (tag instanceof Tag.LongArrayTag longs) {
            array(longs.value().length, Long.BYTES).asLongBuffer().put(longs.value());
        }
    }

    /** Writes the count and returns the space for the elements. */
    private ByteBuffer array(int count, int elementBytes) throws NbtException {
        number(count, Integer.BYTES);
        NbtCursor.checkSize((long) count * elementBytes);
        int at = reserve(count * elementBytes);
        return ByteBuffer.wrap(out, at, end - at);
    }

    /** The value's lowest bytes, the highest of them first. */
    private void number(long value, int bytes) throws NbtException {
        int at = reserve(bytes);
        for (int i = 0; i < bytes; i++) {
            out[at + i] = (byte) (value >> (Byte.SIZE * (bytes - 1 - i)));
        }
    }

    private void bytes(byte[] bytes) throws NbtException {
        int at = reserve(bytes.length);
        System.arraycopy(bytes, 0, out, at, bytes.length);
    }

    /** Returns where the bytes go. It may replace {@code out}, so that must be read afterwards. */
    private int reserve(int bytes) throws NbtException {
        if (bytes > out.length - end) {
            NbtCursor.checkSize((long) end + bytes);
            out = Arrays.copyOf(
                    out, (int) Math.max((long) end + bytes, Math.min(out.length * 3L / 2, Nbt.MAX_TREE_BYTES)));
        }
        end += bytes;
        return end - bytes;
    }
}
