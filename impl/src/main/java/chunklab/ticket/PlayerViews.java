package chunklab.ticket;

import chunklab.Internal;
import chunklab.exec.ChunkTaskDispatcher;
import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives every chunk in a player's view a ticket: the nearest first, and only a few unfinished at a time. */
@Internal
public final class PlayerViews {
    private static final int MAX_VIEW_DISTANCE = 32;
    private static final int MAX_IN_FLIGHT = 4;
    private static final int OUT_OF_VIEW = Integer.MAX_VALUE;
    private static final TicketType PLAYER = new TicketType("player", 0);

    private record View(ChunkPos centre, int distance) {}

    private final Tickets tickets;
    private final ChunkLevel limits;
    private final Function<ChunkPos, CompletableFuture<?>> entityTicking;
    private final ChunkTaskDispatcher throttle;

    private final Map<String, View> views = new HashMap<>();
    private final Set<ChunkPos> queued = new HashSet<>();
    private final Set<ChunkPos> ticketed = new HashSet<>();
    private int inFlight;

    /**
     * @param entityTicking asked just after a chunk gets its ticket, for a future that ends on the server thread when
     *     the chunk ticks entities, fails, or is demoted
     */
    public PlayerViews(
            Tickets tickets,
            ChunkLevel limits,
            Executor server,
            Function<ChunkPos, CompletableFuture<?>> entityTicking) {
        this.tickets = tickets;
        this.limits = limits;
        this.entityTicking = entityTicking;
        this.throttle = ChunkTaskDispatcher.throttling(server, server, MAX_VIEW_DISTANCE + 1, MAX_IN_FLIGHT);
    }

    /** Adds a player or moves one. The view is the square within {@code viewDistance} chunks. */
    public void move(String player, ChunkPos centre, int viewDistance) {
        if (viewDistance < 0 || viewDistance > MAX_VIEW_DISTANCE) {
            throw new IllegalArgumentException(
                    "a view distance is from 0 to " + MAX_VIEW_DISTANCE + ", not " + viewDistance);
        }
        limits.checkInsideWorld(centre, viewDistance + limits.maxLevel() - ChunkLevel.ENTITY_TICKING);
        View view = new View(centre, viewDistance);
        View old = views.put(player, view);
        if (!view.equals(old)) {
            refresh(old);
            refresh(view);
        }
    }

    public void remove(String player) {
        refresh(views.remove(player));
    }

    public void removeAll() {
        new TreeSet<>(views.keySet()).forEach(this::remove);
    }

    /** Chunks that have their ticket and do not tick entities yet. */
    public int inFlight() {
        return inFlight;
    }

    private void refresh(@Nullable View view) {
        if (view == null) {
            return;
        }
        for (ChunkPos chunk : view.centre().square(view.distance())) {
            if (ticketed.contains(chunk)) {
                if (distanceToPlayer(chunk) == OUT_OF_VIEW) {
                    ticketed.remove(chunk);
                    tickets.remove(PLAYER, chunk, ChunkLevel.ENTITY_TICKING);
                }
            } else if (queued.contains(chunk)) {
                throttle.onLevelChange(chunk, placeInLine(chunk));
            } else if (distanceToPlayer(chunk) != OUT_OF_VIEW) {
                queued.add(chunk);
                throttle.submit(chunk, () -> placeInLine(chunk), () -> admit(chunk));
            }
        }
    }

    private void admit(ChunkPos chunk) {
        queued.remove(chunk);
        if (distanceToPlayer(chunk) == OUT_OF_VIEW) {
            throttle.release(chunk);
            return;
        }
        ticketed.add(chunk);
        tickets.add(PLAYER, chunk, ChunkLevel.ENTITY_TICKING);
        inFlight++;
        Futures.whenDone(entityTicking.apply(chunk), failure -> {
            inFlight--;
            throttle.release(chunk);
        });
    }

    /** A chunk that left the view while it waited goes first: its turn costs nothing, and clears it from the queue. */
    private int placeInLine(ChunkPos chunk) {
        int distance = distanceToPlayer(chunk);
        return distance == OUT_OF_VIEW ? 0 : distance;
    }

    private int distanceToPlayer(ChunkPos chunk) {
        int nearest = OUT_OF_VIEW;
        for (View view : views.values()) {
            int distance = view.centre().distanceTo(chunk);
            if (distance <= view.distance()) {
                nearest = Math.min(nearest, distance);
            }
        }
        return nearest;
    }
}
