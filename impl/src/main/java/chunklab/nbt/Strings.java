package chunklab.nbt;

import chunklab.nbt.Tag.StringTag;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes modified UTF-8. Chunks repeat the same few hundred keys and block names, so short strings come from a small
 * table that all threads share. Its entries are immutable, so a race can only cost a second decoding.
 */
final class Strings {
    private static final int LONGEST_SHARED_BYTES = 64;
    private static final @Nullable Shared[] TABLE = new Shared[4096];

    private Strings() {}

    static StringTag next(NbtCursor in) throws NbtException {
        int length = in.nextStringLength();
        int start = in.take(length);
        byte[] bytes = in.bytes;
        if (length == 0 || length > LONGEST_SHARED_BYTES) {
            return decode(bytes, start, length);
        }
        int last = start + length - 1;
        int hash = length;
        hash = hash * 31 + bytes[start];
        hash = hash * 31 + bytes[start + length / 2];
        hash = hash * 31 + bytes[start + length * 3 / 4];
        hash = hash * 31 + bytes[Math.max(start, last - 1)];
        hash = hash * 31 + bytes[last];
        int slot = ((hash * 0x9E3779B1) >>> 16) % TABLE.length;
        Shared shared = TABLE[slot];
        if (shared == null || !Arrays.equals(shared.encoded, 0, shared.encoded.length, bytes, start, last + 1)) {
            shared = new Shared(Arrays.copyOfRange(bytes, start, last + 1), decode(bytes, start, length));
            TABLE[slot] = shared;
        }
        return shared.tag;
    }

    private static StringTag decode(byte[] bytes, int start, int length) throws NbtException {
        try {
            return new StringTag(new DataInputStream(new ByteArrayInputStream(bytes, start - 2, length + 2)).readUTF());
        } catch (IOException malformed) {
            throw new NbtException("an NBT string is not modified UTF-8");
        }
    }

    private static final class Shared {
        final byte[] encoded;
        final StringTag tag;

        Shared(byte[] encoded, StringTag tag) {
            this.encoded = encoded;
            this.tag = tag;
        }
    }
}
