package chunklab.ticket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.byo.SmallPyramids;
import chunklab.generators.Places;
import chunklab.generators.Site;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.pyramid.ChunkLevel;
import chunklab.sim.ManualThreads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class TicketProperties {
    private static final ChunkLevel LIMITS = SmallPyramids.PYRAMIDS.levels();

    record Ticket(ChunkPos chunk, int level) {}

    /** Each batch toggles some tickets, and is then applied as one update. */
    @Provide
    Arbitrary<List<List<Ticket>>> batches() {
        Arbitrary<ChunkPos> chunks = Combinators.combine(
                        Arbitraries.of(-6, -4, -1, 0, 1, 2, 6), Arbitraries.of(-5, -1, 0, 3, 5))
                .as(ChunkPos::new);
        return Combinators.combine(chunks, Arbitraries.of(26, 31, 32, 33, 36))
                .as(Ticket::new)
                .list()
                .ofMaxSize(10)
                .list()
                .ofMaxSize(25);
    }

    @Provide
    Arbitrary<ChunkPos> places() {
        return Places.anywhere();
    }

    @Property(tries = 200)
    void levelsEqualTheLeastTicketLevelPlusDistance(
            @ForAll("places") ChunkPos place, @ForAll("batches") List<List<Ticket>> batches) {
        // The widest ticket is 6 chunks out, and reaches 11 more.
        ChunkPos centre = Places.clamp(place, LIMITS.maxChunkCoordinate() - 17);
        Tickets tickets = new Tickets(LIMITS);
        Set<Ticket> model = new HashSet<>();
        Map<ChunkPos, Integer> heard = new HashMap<>();
        int none = LIMITS.maxLevel() + 1;
        for (List<Ticket> batch : batches) {
            for (Ticket near : batch) {
                Ticket ticket =
                        new Ticket(centre.offset(near.chunk().x(), near.chunk().z()), near.level());
                if (model.add(ticket)) {
                    tickets.add(TicketType.FORCED, ticket.chunk(), ticket.level());
                } else {
                    assertThat(tickets.remove(TicketType.FORCED, ticket.chunk(), ticket.level()))
                            .isEqualTo(model.remove(ticket));
                }
            }
            tickets.update()
                    .forEach(change -> assertThat(
                                    Objects.requireNonNullElse(heard.put(change.chunk(), change.level()), none))
                            .isNotEqualTo(change.level()));
            assertThat(centre.square(13)).allMatch(chunk -> {
                int least = none;
                for (Ticket ticket : model) {
                    least = Math.min(least, ticket.level() + ticket.chunk().distanceTo(chunk));
                }
                return tickets.levelOf(chunk) == least && heard.getOrDefault(chunk, none) == least;
            });
        }
    }

    enum Situation {
        THE_LAST_PLACE_THAT_FITS,
        ONE_CHUNK_TOO_FAR
    }

    @Provide
    Arbitrary<Site> sites() {
        return Site.any(0);
    }

    @Property(tries = 300)
    @Reaches(Situation.class)
    void aTicketIsTakenJustIfAllThatItReachesIsInsideTheWorld(
            @ForAll("sites") Site site,
            @ForAll @IntRange(max = 15) int reach,
            @ForAll @IntRange(min = -2, max = 2) int beyond,
            @ForAll boolean alongX,
            @ForAll boolean negative) {
        ChunkLevel levels = site.pyramids().levels();
        int far = (levels.maxChunkCoordinate() - reach + beyond) * (negative ? -1 : 1);
        ChunkPos other = Places.clamp(site.centre(), levels.maxChunkCoordinate() - reach);
        ChunkPos chunk = alongX ? new ChunkPos(far, other.z()) : new ChunkPos(other.x(), far);
        Tickets tickets = new Tickets(levels);
        Throwable refusal = catchThrowable(() -> tickets.add(TicketType.FORCED, chunk, levels.maxLevel() - reach));
        List<ChunkPos> reached = new ArrayList<>();
        tickets.update().forEach(change -> reached.add(change.chunk()));
        assertThat(refusal instanceof IllegalArgumentException).isEqualTo(beyond > 0);
        assertThat(Set.copyOf(reached)).isEqualTo(Set.copyOf(chunk.square(beyond > 0 ? -1 : reach)));
        Tried.reach(Situation.THE_LAST_PLACE_THAT_FITS, beyond == 0);
        Tried.reach(Situation.ONE_CHUNK_TOO_FAR, beyond == 1);
    }

    @Example
    void addingATicketAgainRestartsItsTimeout() {
        Tickets tickets = new Tickets(LIMITS);
        ChunkPos chunk = new ChunkPos(0, 0);
        List<Integer> levels = new ArrayList<>();
        for (int tick = 0; tick < 5; tick++) {
            if (tick == 0 || tick == 2) {
                tickets.add(new TicketType("portal", 3), chunk, 33);
            }
            tickets.tick();
            tickets.update();
            levels.add(tickets.levelOf(chunk));
        }
        assertThat(levels).containsExactly(33, 33, 33, 33, 38);
    }

    @Property(tries = 30)
    void aViewIsFilledNearestFirstWithFourInFlightAlsoAfterAMove(
            @ForAll @IntRange(min = 2, max = 5) int distance, @ForAll @IntRange(min = -12, max = 12) int movedBy) {
        ManualThreads server = new ManualThreads();
        Tickets tickets = new Tickets(LIMITS);
        Queue<CompletableFuture<Void>> inFlight = new ArrayDeque<>();
        List<ChunkPos> admitted = new ArrayList<>();
        PlayerViews views = new PlayerViews(tickets, LIMITS, server.workers(), chunk -> {
            admitted.add(chunk);
            CompletableFuture<Void> ticking = new CompletableFuture<>();
            inFlight.add(ticking);
            return ticking;
        });
        views.move("player", new ChunkPos(0, 0), distance);
        server.runAll();
        assertThat(inFlight).hasSize(4);
        ChunkPos centre = new ChunkPos(movedBy, 0);
        views.move("player", centre, distance);
        admitted.clear();
        for (server.runAll(); !inFlight.isEmpty(); server.runAll()) {
            assertThat(inFlight).hasSizeLessThanOrEqualTo(4).hasSize(views.inFlight());
            inFlight.remove().complete(null);
        }
        assertThat(admitted).isSortedAccordingTo(Comparator.comparing(centre::distanceTo));
        tickets.update();
        assertThat(centre.square(20).stream().filter(chunk -> tickets.levelOf(chunk) == 31))
                .containsExactlyElementsOf(centre.square(distance));
    }
}
