package chunklab.ticket;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The tickets of one dimension. Its holders hear of the levels that follow only through {@link #update}. */
@Internal
public final class Tickets {
    /** A level above the pyramid's maximum means that the chunk no longer needs a holder. */
    public record LevelChange(ChunkPos chunk, int level) {}

    private record Ticket(TicketType type, ChunkPos chunk, int level) {}

    private final ChunkLevel limits;
    private final LevelSpread spread;
    private final Set<Ticket> all = new LinkedHashSet<>();
    private final Map<Ticket, Long> expiresAtTick = new LinkedHashMap<>();
    private long ticks;

    public Tickets(ChunkLevel limits) {
        this.limits = limits;
        this.spread = new LevelSpread(limits.maxLevel());
    }

    /** Adding a ticket that is there already restarts its timeout. */
    public void add(TicketType type, ChunkPos chunk, int level) {
        if (level < 0 || level > limits.maxLevel()) {
            throw new IllegalArgumentException("a ticket level is from 0 to " + limits.maxLevel() + ", not " + level);
        }
        limits.checkInsideWorld(chunk, limits.maxLevel() - level);
        Ticket ticket = new Ticket(type, chunk, level);
        if (type.timeoutTicks() > 0) {
            expiresAtTick.put(ticket, ticks + type.timeoutTicks());
        }
        if (all.add(ticket)) {
            spread.offer(chunk, level, 1);
        }
    }

    /** Says whether there was such a ticket. */
    public boolean remove(TicketType type, ChunkPos chunk, int level) {
        Ticket ticket = new Ticket(type, chunk, level);
        if (!all.remove(ticket)) {
            return false;
        }
        expiresAtTick.remove(ticket);
        spread.offer(chunk, level, -1);
        return true;
    }

    public void removeAll() {
        remove(all.stream());
    }

    public void tick() {
        ticks++;
        remove(expiresAtTick.entrySet().stream()
                .filter(entry -> entry.getValue() <= ticks)
                .map(Map.Entry::getKey));
    }

    /** All the levels that have moved since the last call, so that every holder can get its own before any work starts. */
    public List<LevelChange> update() {
        return spread.takeChanges();
    }

    public int levelOf(ChunkPos chunk) {
        return spread.levelOf(chunk);
    }

    private void remove(Stream<Ticket> tickets) {
        tickets.toList().forEach(ticket -> remove(ticket.type(), ticket.chunk(), ticket.level()));
    }
}
