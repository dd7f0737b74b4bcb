package chunklab.idle;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.ToLongFunction;

/** The steps that are between two of their own times, such as start and end, as a clock moves forward. */
final class Underway {
    private final ToLongFunction<LoggedStep> from;
    private final ToLongFunction<LoggedStep> until;
    private final Queue<LoggedStep> coming;
    private final Queue<LoggedStep> byEnd;
    private final Set<LoggedStep> now = new LinkedHashSet<>();

    Underway(List<LoggedStep> steps, ToLongFunction<LoggedStep> from, ToLongFunction<LoggedStep> until) {
        this.from = from;
        this.until = until;
        this.coming = new ArrayDeque<>(
                steps.stream().sorted(Comparator.comparingLong(from)).toList());
        this.byEnd = new PriorityQueue<>(Comparator.comparingLong(until));
    }

    /** Oldest first. The next call changes the collection. */
    Collection<LoggedStep> at(long time) {
        while (!coming.isEmpty() && from.applyAsLong(coming.element()) <= time) {
            now.add(coming.element());
            byEnd.add(coming.remove());
        }
        while (!byEnd.isEmpty() && until.applyAsLong(byEnd.element()) <= time) {
            now.remove(byEnd.remove());
        }
        return now;
    }
}
