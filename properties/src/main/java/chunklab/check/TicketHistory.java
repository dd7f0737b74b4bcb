package chunklab.check;

import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.ticket.TicketType;
import java.util.HashMap;
import java.util.Map;

/** A run's own record of its tickets, so that ceilings are judged without asking the level. */
final class TicketHistory {
    private record Ticket(ChunkPos chunk, int level) {}

    private final ChunkLevel levels;
    private final Map<TicketType, Ticket> tickets = new HashMap<>();
    private final Map<TicketType, Integer> withdrawnAt = new HashMap<>();

    TicketHistory(ChunkLevel levels) {
        this.levels = levels;
    }

    void add(TicketType type, ChunkPos chunk, int level) {
        tickets.put(type, new Ticket(chunk, level));
    }

    void withdraw(TicketType type, int event) {
        withdrawnAt.put(type, event);
    }

    /** Whether a ticket has let the chunk reach the status at any moment from that event until now. */
    boolean allowedSince(int event, ChunkPos chunk, ChunkStatus status) {
        return tickets.entrySet().stream()
                .filter(ticket -> withdrawnAt.getOrDefault(ticket.getKey(), Integer.MAX_VALUE) >= event)
                .map(Map.Entry::getValue)
                .map(ticket -> levels.ceiling(ticket.level() + ticket.chunk().distanceTo(chunk)))
                .anyMatch(ceiling -> ceiling != null && ceiling.isOrAfter(status));
    }
}
