package chunklab.nbt;

import chunklab.nbt.Tag.StringTag;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Modified UTF-8, both ways. Chunks repeat the same few hundred keys and block names, so short strings come from small
 * tables that all threads share. Their entries are immutable, so a race can only cost doing the work twice.
 */
final class Strings {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int LONGEST_SHARED = 64;
    private static final int TABLE_BITS = 13;
    private static final long TOP_BITS = 0x8080808080808080L;
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final @Nullable Decoded[] DECODED = new Decoded[1 << TABLE_BITS];
    private static final @Nullable Encoded[] ENCODED = new Encoded[1 << TABLE_BITS];

    /** The first and the last eight bytes are the whole of most strings, and are compared without a loop. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Decoded(int length, long head, long tail, byte[] bytes, StringTag tag) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Encoded(String text, byte[] bytes) {}

    private Strings() {}

    /** With its length in front. The array must not be changed. */
    static byte[] encode(String text) {
        if (text.length() > LONGEST_SHARED) {
            return encodeAfresh(text);
        }
        int slot = slotOf(text.hashCode());
        Encoded known = ENCODED[slot];
        if (known == null || !known.text.equals(text)) {
            known = new Encoded(text, encodeAfresh(text));
            ENCODED[slot] = known;
        }
        return known.bytes;
    }

    static StringTag next(NbtCursor in) throws NbtException {
        int length = in.nextStringLength();
        int start = in.take(length);
        byte[] bytes = in.bytes;
        if (length == 0 || length > LONGEST_SHARED || start > bytes.length - Long.BYTES) {
            return decode(bytes, start, length);
        }
        long head = word(bytes, start) << (Byte.SIZE * Math.max(0, Long.BYTES - length));
        long tail = length <= Long.BYTES ? 0 : word(bytes, start + length - Long.BYTES);
        long middle = length <= 2 * Long.BYTES ? 0 : word(bytes, start + Long.BYTES);
        int slot = slotOf((head + 31 * middle + length) * MIXER + tail);
        Decoded known = DECODED[slot];
        if (known == null
                || known.length != length
                || known.head != head
                || known.tail != tail
                || (length > 2 * Long.BYTES && !sameMiddle(known.bytes, bytes, start))) {
            known = new Decoded(
                    length, head, tail, Arrays.copyOfRange(bytes, start, start + length), decode(bytes, start, length));
            DECODED[slot] = known;
        }
        return known.tag;
    }

    /** Checks the string as the game would, which fails to load a chunk for one bad string. ASCII is not decoded. */
    static void skip(NbtCursor in) throws NbtException {
        int length = in.nextStringLength();
        int start = in.take(length);
        long bits = 0;
        int at = start;
        for (; at + Long.BYTES <= start + length; at += Long.BYTES) {
            bits |= word(in.bytes, at);
        }
        for (; at < start + length; at++) {
            bits |= in.bytes[at];
        }
        if ((bits & TOP_BITS) != 0) {
            decode(in.bytes, start, length);
        }
    }

    private static int slotOf(long hash) {
        return (int) ((hash * MIXER) >>> (Long.SIZE - TABLE_BITS));
    }

    private static boolean sameMiddle(byte[] known, byte[] bytes, int start) {
        for (int at = Long.BYTES; at < known.length - Long.BYTES; at += Long.BYTES) {
            if (word(known, at) != word(bytes, start + at)) {
                return false;
            }
        }
        return true;
    }

    private static long word(byte[] bytes, int at) {
        return (long) WORD.get(bytes, at);
    }

    private static byte[] encodeAfresh(String text) {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            new DataOutputStream(encoded).writeUTF(text);
        } catch (IOException tooLong) {
            throw new IllegalArgumentException("an NBT string holds at most 65,535 bytes", tooLong);
        }
        return encoded.toByteArray();
    }

    private static StringTag decode(byte[] bytes, int start, int length) throws NbtException {
        try {
            return new StringTag(new DataInputStream(new ByteArrayInputStream(bytes, start - 2, length + 2)).readUTF());
        } catch (IOException malformed) {
            throw new NbtException(NbtException.Kind.BAD_STRING, "an NBT string is not modified UTF-8");
        }
    }
}
