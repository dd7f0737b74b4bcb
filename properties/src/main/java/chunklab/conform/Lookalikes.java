package chunklab.conform;

import chunklab.grid.ChunkPos;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Positions that wrong arithmetic takes for one another. */
final class Lookalikes {
    /** The last chunk inside the world border. */
    private static final int BORDER = 1_874_999;

    private Lookalikes() {}

    /** Each side of the edges of the regions around the origin. */
    static List<ChunkPos> aroundTheOrigin() {
        List<Integer> edges = List.of(-33, -32, -31, -1, 0, 1, 31, 32);
        return edges.stream()
                .flatMap(x -> edges.stream().map(z -> new ChunkPos(x, z)))
                .toList();
    }

    /** At the border, and pairs that a key of 16 bits, a small hash or joined digits would confuse. */
    static List<ChunkPos> farApart() {
        Stream<ChunkPos> regions = Stream.of(
                        new ChunkPos(0, 0),
                        new ChunkPos(1, 11),
                        new ChunkPos(11, 1),
                        new ChunkPos(1, 0),
                        new ChunkPos(0, 31),
                        new ChunkPos(0, 32),
                        new ChunkPos(256, 0),
                        new ChunkPos(0, 1000),
                        new ChunkPos(0, 1024),
                        new ChunkPos(2048, 0),
                        new ChunkPos(0, 2048),
                        new ChunkPos(32_768, 32_768),
                        new ChunkPos(-32_768, -32_768))
                .map(region -> new ChunkPos(32 * region.x() + 5, 32 * region.z() + 7));
        return Stream.concat(regions, Stream.of(new ChunkPos(BORDER, -BORDER), new ChunkPos(-BORDER, BORDER)))
                .toList();
    }

    /** One slot of each of 289 regions, which is more than the game keeps open. */
    static List<ChunkPos> inManyRegions() {
        return IntStream.range(0, 17 * 17)
                .mapToObj(index -> new ChunkPos((index % 17 - 8) * 32 + 3, (index / 17 - 8) * 32 + 4))
                .toList();
    }
}
