package chunklab.nbt;

import chunklab.Internal;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A position in NBT bytes. Every length is checked against what is left before anything is sized by it. */
@Internal
public final class NbtCursor {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** By tag id, the fewest bytes that a value takes. For numbers it is the exact size. */
    private static final int[] LEAST_BYTES = {0, 1, 2, 4, 8, 4, 8, 4, 2, 5, 1, 4, 4};

    /** About what a tag and the references to it take in the heap, while its list or compound is growing. */
    static final int TAG_BYTES = 48;

    final byte[] bytes;
    final int end;
    private int at;
    private long treeBytes;

    /** Starts at the first entry of the root compound. */
    public NbtCursor(byte[] bytes, int length) throws NbtException {
        this.bytes = bytes;
        this.end = length;
        charge(length);
        if (nextByte() != TagId.COMPOUND) {
            throw new NbtException("the NBT root is not a compound");
        }
        take(nextStringLength());
    }

    /** Moves past {@code count} bytes and returns where they start. */
    int take(int count) throws NbtException {
        if (count > end - at) {
            throw new NbtException("the NBT is cut short");
        }
        at += count;
        return at - count;
    }

    /** Counts towards {@link Nbt#MAX_TREE_BYTES}. Tags count even if they are skipped, so a scan refuses them too. */
    void charge(long heapBytes) throws NbtException {
        treeBytes += heapBytes;
        checkSize(treeBytes);
    }

    static void checkSize(long bytes) throws NbtException {
        if (bytes > Nbt.MAX_TREE_BYTES) {
            throw new NbtException(
                    NbtException.Kind.TOO_LARGE,
                    "the NBT and its tree are larger than the limit of " + (Nbt.MAX_TREE_BYTES >> 20) + " MiB");
        }
    }

    long treeBytes() {
        return treeBytes;
    }

    /** Whether these earlier bytes come next. */
    boolean repeats(int start, int length) {
        return length <= end - at && Arrays.equals(bytes, start, start + length, bytes, at, at + length);
    }

    public int position() {
        return at;
    }

    byte nextByte() throws NbtException {
        return bytes[take(1)];
    }

    short nextShort() throws NbtException {
        return (short) SHORT.get(bytes, take(2));
    }

    int nextInt() throws NbtException {
        return (int) INT.get(bytes, take(4));
    }

    long nextLong() throws NbtException {
        return (long) LONG.get(bytes, take(8));
    }

    public String nextString() throws NbtException {
        return Strings.next(this).value();
    }

    int nextStringLength() throws NbtException {
        return Short.toUnsignedInt(nextShort());
    }

    /** Of a compound's next member, or {@link TagId#END}. */
    public int nextMemberId() throws NbtException {
        int id = nextId();
        charge(id == TagId.END ? 0 : TAG_BYTES);
        return id;
    }

    public int nextListCount(int elementId) throws NbtException {
        int count = nextCount(elementId);
        charge((long) count * TAG_BYTES);
        return count;
    }

    public int nextId() throws NbtException {
        int id = Byte.toUnsignedInt(nextByte());
        if (id >= LEAST_BYTES.length) {
            throw new NbtException("unknown NBT tag id " + id);
        }
        return id;
    }

    /** The length of an array or list whose elements have the given id. */
    int nextCount(int elementId) throws NbtException {
        int count = nextInt();
        if (count < 0 || (long) count * LEAST_BYTES[elementId] > end - at) {
            throw new NbtException("an NBT length of " + count + " does not fit in what is left");
        }
        if (count > 0 && elementId == TagId.END) {
            throw new NbtException("an NBT list has elements but no element type");
        }
        return count;
    }

    public void skip(int id, int depth) throws NbtException {
        switch (id) {
            case TagId.BYTE_ARRAY -> take(nextCount(TagId.BYTE));
            case TagId.INT_ARRAY -> take(nextCount(TagId.INT) * Integer.BYTES);
            case TagId.LONG_ARRAY -> take(nextCount(TagId.LONG) * Long.BYTES);
            case TagId.STRING -> Strings.skip(this);
            case TagId.LIST -> {
                checkDepth(depth);
                int elementId = nextId();
                for (int left = nextListCount(elementId); left > 0; left--) {
                    skip(elementId, depth + 1);
                }
            }
            case TagId.COMPOUND -> {
                checkDepth(depth);
                for (int member = nextMemberId(); member != TagId.END; member = nextMemberId()) {
                    Strings.skip(this);
                    skip(member, depth + 1);
                }
            }
            default -> take(LEAST_BYTES[id]);
        }
    }

    public static void checkDepth(int depth) throws NbtException {
        if (depth > Nbt.MAX_DEPTH) {
            throw new NbtException("the NBT is nested deeper than the limit of " + Nbt.MAX_DEPTH);
        }
    }
}
