package chunklab.ticket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.generation.GenerationChunkHolder;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.Pyramids;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TicketLimitsTest {
    private static final ChunkLevel LIMITS = Pyramids.V26_3.levels();
    private static final int EDGE = LIMITS.maxChunkCoordinate();

    private final Tickets tickets = new Tickets(LIMITS);

    @Test
    void aTicketHasALevelOfThePyramidAndNoHolderIsPastTheEdgeOfTheWorld() {
        tickets.add(TicketType.FORCED, new ChunkPos(0, 0), 0);
        assertThatThrownBy(() -> new GenerationChunkHolder(new ChunkPos(EDGE + 1, 0), LIMITS))
                .isInstanceOf(RuntimeException.class);
        for (int level : new int[] {-1, 45}) {
            assertThatThrownBy(() -> tickets.add(TicketType.FORCED, new ChunkPos(0, 0), level))
                    .isInstanceOf(IllegalArgumentException.class);
        }
        assertThat(tickets.remove(TicketType.FORCED, new ChunkPos(0, 0), 1)).isFalse();
    }

    @Test
    void aViewHasABoundedDistanceStaysInsideTheWorldAndGoesWithItsPlayer() {
        PlayerViews views =
                new PlayerViews(tickets, LIMITS, Runnable::run, chunk -> CompletableFuture.completedFuture(null));
        views.move("near", new ChunkPos(EDGE - 15, 0), 2);
        views.move("blind", new ChunkPos(0, 0), 0);
        assertThatThrownBy(() -> views.move("far", new ChunkPos(EDGE - 14, 0), 2))
                .isInstanceOf(RuntimeException.class);
        assertThatThrownBy(() -> views.move("odd", new ChunkPos(0, 0), -1))
                .isInstanceOf(IllegalArgumentException.class);
        tickets.update();
        assertThat(tickets.levelOf(new ChunkPos(0, 0))).isEqualTo(31);
        views.removeAll();
        tickets.update();
        assertThat(tickets.levelOf(new ChunkPos(0, 0))).isEqualTo(45);
    }
}
