package chunklab.nbt;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Encodes tags into a buffer that each thread keeps between calls. */
final class NbtWriter {
    private static final int KEPT_BYTES = 256 * 1024;
    private static final ThreadLocal<ByteBuffer> KEPT = ThreadLocal.withInitial(() -> ByteBuffer.allocate(KEPT_BYTES));

    private ByteBuffer out = KEPT.get().clear();

    private NbtWriter() {}

    static byte[] write(CompoundTag root) {
        NbtWriter writer = new NbtWriter();
        writer.out.put((byte) TagId.COMPOUND).putShort((short) 0);
        writer.value(root, 1);
        return Arrays.copyOf(writer.out.array(), writer.out.position());
    }

    private void value(Tag tag, int depth) {
        if (tag instanceof Tag.StringTag string) {
            string(string.value());
        } else if (tag instanceof CompoundTag compound) {
            checkDepth(depth);
            if (compound.onlyInMap()) {
                compound.forEach((key, member) -> member(key, member, depth));
            } else {
                for (int i = 0; i < compound.size(); i++) {
                    member(compound.keyAt(i), compound.valueAt(i), depth);
                }
            }
            room(1).put((byte) TagId.END);
        } else if (tag instanceof ListTag list) {
            checkDepth(depth);
            List<Tag> elements = list.elements();
            room(5).put((byte) list.elementId()).putInt(elements.size());
            for (int i = 0; i < elements.size(); i++) {
                value(elements.get(i), depth + 1);
            }
        } else {
            numbers(tag);
        }
    }

    private void member(String key, Tag member, int depth) {
        room(1).put((byte) member.id());
        string(key);
        value(member, depth + 1);
    }

    private void numbers(Tag tag) {
        switch (tag.id()) {
            case TagId.BYTE -> room(1).put(((Tag.ByteTag) tag).value());
            case TagId.SHORT -> room(2).putShort(((Tag.ShortTag) tag).value());
            case TagId.INT -> room(4).putInt(((Tag.IntTag) tag).value());
            case TagId.LONG -> room(8).putLong(((Tag.LongTag) tag).value());
            case TagId.FLOAT -> room(4).putFloat(((Tag.FloatTag) tag).value());
            case TagId.DOUBLE -> room(8).putDouble(((Tag.DoubleTag) tag).value());
            case TagId.BYTE_ARRAY -> {
                byte[] values = ((Tag.ByteArrayTag) tag).value();
                array(values.length, 1).put(values);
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
        int length = Math.multiplyExact(count, elementBytes);
        room(4).putInt(count);
        int start = room(length).position();
        return out.position(start + length).slice(start, length);
    }

    private void string(String text) {
        int length = text.length();
        byte[] bytes = room(2 + length).array();
        int start = out.position() + 2;
        int plain = 0;
        for (char c; plain < length && (c = text.charAt(plain)) != 0 && c < 0x80; plain++) {
            bytes[start + plain] = (byte) c;
        }
        if (plain == length && length <= 0xFFFF) {
            out.putShort((short) length).position(start + length);
            return;
        }
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            new DataOutputStream(encoded).writeUTF(text);
        } catch (IOException tooLong) {
            throw new IllegalArgumentException("an NBT string holds at most 65,535 bytes", tooLong);
        }
        room(encoded.size()).put(encoded.toByteArray());
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(Math.addExact(out.capacity(), Math.max(bytes, out.capacity() / 2)))
                    .put(out.flip());
        }
        return out;
    }

    private static void checkDepth(int depth) {
        if (depth > Nbt.MAX_DEPTH) {
            throw new IllegalArgumentException("NBT is nested at most " + Nbt.MAX_DEPTH + " deep");
        }
    }
}
