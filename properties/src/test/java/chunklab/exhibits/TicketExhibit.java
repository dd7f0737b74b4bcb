package chunklab.exhibits;

import static java.util.Objects.requireNonNull;

import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Bands;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Look;
import chunklab.reports.records.Exhibit.Scene;
import chunklab.ticket.TicketType;
import chunklab.ticket.Tickets;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The levels that spread from one ticket, and what a second ticket on the same chunk does to them. */
final class TicketExhibit {
    private static final ChunkLevel LEVELS = Pyramids.V26_3.levels();
    private static final int RADIUS = LEVELS.maxLevel() - ChunkLevel.ENTITY_TICKING;
    private static final ChunkPos CENTRE = new ChunkPos(0, 0);
    private static final TicketType PLAYER = new TicketType("player", 0);

    private final Tickets tickets = new Tickets(LEVELS);

    static Exhibit make() {
        return new Exhibit(
                "The ticket",
                "Tickets and ChunkLevel",
                IntStream.rangeClosed(ChunkLevel.FULL, LEVELS.maxLevel())
                        .mapToObj(level -> new TicketExhibit().scene(level))
                        .toList());
    }

    private Scene scene(int level) {
        tickets.add(TicketType.FORCED, CENTRE, level);
        Frame alone = frame("A ticket at level " + level + " is put on the centre.");
        tickets.add(PLAYER, CENTRE, ChunkLevel.ENTITY_TICKING);
        Frame both = frame("A player adds one at level " + ChunkLevel.ENTITY_TICKING + ", and the lower level wins.");
        tickets.remove(PLAYER, CENTRE, ChunkLevel.ENTITY_TICKING);
        return new Scene("Level " + level, List.of(alone, both, frame("The player leaves.")));
    }

    private Frame frame(String action) {
        tickets.update();
        long held = CENTRE.square(RADIUS).stream()
                .filter(chunk -> tickets.levelOf(chunk) <= LEVELS.maxLevel())
                .count();
        return new Frame(
                action + " Chunks with a holder: " + held + ".",
                Bands.of(RADIUS, ring -> look(tickets.levelOf(CENTRE.offset(ring, 0)))));
    }

    private static Look look(int level) {
        if (level > LEVELS.maxLevel()) {
            return new Look("no holder", 0);
        }
        ChunkStatus ceiling = requireNonNull(LEVELS.ceiling(level));
        IntSummaryStatistics alike = IntStream.rangeClosed(ChunkLevel.ENTITY_TICKING, LEVELS.maxLevel())
                .filter(other -> LEVELS.ceiling(other) == ceiling
                        && ChunkLevel.fullStatus(other) == ChunkLevel.fullStatus(level))
                .summaryStatistics();
        String levels = alike.getCount() == 1 ? "level " + level : "levels " + alike.getMin() + " to " + alike.getMax();
        String use = switch (ChunkLevel.fullStatus(level)) {
            case ENTITY_TICKING -> ", and tick its entities";
            case BLOCK_TICKING -> ", and tick its blocks";
            case FULL, INACCESSIBLE -> "";
        };
        return new Look(levels + ", may reach " + ceiling + use, PyramidExhibit.shade(ceiling));
    }
}
