package chunklab.sim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable list that grows without being copied: a program that never syncs leaves 100,000 writes pending. */
final class Chain<T> {
    private final List<T> tail;
    private final @Nullable Chain<T> head;

    private Chain(@Nullable Chain<T> head, List<T> tail) {
        this.head = head;
        this.tail = tail;
    }

    static <T> Chain<T> of(List<T> items) {
        return new Chain<>(null, items);
    }

    Chain<T> plus(T item) {
        return new Chain<>(this, List.of(item));
    }

    List<T> toList() {
        if (head == null) {
            return tail;
        }
        List<T> items = new ArrayList<>();
        for (Chain<T> link = this; link != null; link = link.head) {
            for (int index = link.tail.size() - 1; index >= 0; index--) {
                items.add(link.tail.get(index));
            }
        }
        Collections.reverse(items);
        return items;
    }
}
