package chunklab.sim;

import java.util.ArrayList;
import java.util.List;

/**
 * A value that a block, a size or a name has held.
 *
 * @param since the number of the call that gave it this value; {@link #DURABLE} once synced, or if nobody is counting
 */
record Held<T>(T value, int since) {
    static final int DURABLE = 0;

    static <T> Held<T> durable(T value) {
        return new Held<>(value, DURABLE);
    }

    /** What is left of a history, oldest first, after a sync that began just before the call of this number. */
    static <T> List<Held<T>> synced(List<Held<T>> history, int began) {
        int last = history.size() - 1;
        while (last > 0 && history.get(last).since >= began) {
            last--;
        }
        List<Held<T>> left = new ArrayList<>(history.subList(last, history.size()));
        left.set(0, durable(left.get(0).value));
        return left;
    }
}
