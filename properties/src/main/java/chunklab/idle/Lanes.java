package chunklab.idle;

import chunklab.pyramid.ChunkStatus;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The lanes that a scheduler has, as its behaviour gives them away.
 *
 * <p>A step that is held while a worker is idle and no step is near it can only be waiting for its turn. So its kind is on
 * a lane, and the fewest steps of such kinds that ever ran meanwhile is that lane's width. Whenever that many run, the lane
 * is full: it would hold a step back even if the step beside it were gone.
 */
final class Lanes {
    private final Map<ChunkStatus, Long> widths = new EnumMap<>(ChunkStatus.class);
    private final Map<ChunkStatus, Set<List<ChunkStatus>>> heldAloneWhile = new EnumMap<>(ChunkStatus.class);

    Lanes(RunLog log) {
        Lull.forEach(log, this::learn);
        heldAloneWhile.forEach((status, occasions) ->
                occasions.forEach(running -> widths.merge(status, onLanes(running.stream()), Math::min)));
    }

    private void learn(Lull lull) {
        for (LoggedStep held : lull.held()) {
            if (lull.inTheWayOf(held).isEmpty()) {
                heldAloneWhile
                        .computeIfAbsent(held.status(), status -> new HashSet<>())
                        .add(lull.running().stream()
                                .map(LoggedStep::status)
                                .sorted()
                                .toList());
            }
        }
    }

    boolean isFullFor(LoggedStep held, Lull lull) {
        return onLanes(lull.running().stream().map(LoggedStep::status))
                >= widths.getOrDefault(held.status(), Long.MAX_VALUE);
    }

    boolean carries(LoggedStep step) {
        return widths.containsKey(step.status());
    }

    private long onLanes(Stream<ChunkStatus> running) {
        return running.filter(heldAloneWhile::containsKey).count();
    }
}
