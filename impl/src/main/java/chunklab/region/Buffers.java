package chunklab.region;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/** Spare buffers for each thread, large enough for nearly any chunk. */
final class Buffers {
    /** Under half of G1's smallest region. A larger array is never moved, and would split the room that a huge chunk needs. */
    static final int BYTES = 500 * 1024;

    /** More than one, since a parser may compress what it has been lent. */
    private static final ThreadLocal<Deque<byte[]>> SPARE = ThreadLocal.withInitial(ArrayDeque::new);

    private Buffers() {}

    static byte[] borrow() {
        return Objects.requireNonNullElseGet(SPARE.get().poll(), () -> new byte[BYTES]);
    }

    static void giveBack(byte[] buffer) {
        SPARE.get().push(buffer);
    }
}
