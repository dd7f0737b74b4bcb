package chunklab.tune.model;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderTest {
    @Test
    void chunkyWalksRingsOfRegionsWithAHilbertCurveInEachWholeOne() {
        List<ChunkPos> chunks = Order.CHUNKY.square(67).toList();
        assertThat(chunks.stream()
                        .distinct()
                        .filter(chunk -> chunk.distanceTo(new ChunkPos(0, 0)) <= 33)
                        .count())
                .isEqualTo(67 * 67)
                .isEqualTo(chunks.size());
        assertThat(Stream.of(0, 1, 2, 3, 4, 5, 6, 7, 256, 512, 768, 1023, 1024, 1025)
                        .map(chunks::get)
                        .toList())
                .hasToString(
                        "[(0, 0), (0, 1), (1, 1), (1, 0), (2, 0), (3, 0), (3, 1), (2, 1), (0, 16), (16, 16), (31, 15), (31, 0), (32, 0), (32, 1)]");
        assertThat(chunks.stream()
                        .map(chunk -> chunk.region().x() + " " + chunk.region().z())
                        .distinct()
                        .limit(10))
                .containsExactly("0 0", "1 0", "1 -1", "0 -1", "-1 -1", "-1 0", "-1 1", "0 1", "1 1", "1 -2");
    }
}
