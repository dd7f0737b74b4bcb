package chunklab.tune.model;

import chunklab.bench.Pregenerator;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The order in which a pregenerator asks for the chunks of a square. */
public enum Order {
    ROWS,
    /** The Chunky pregenerator's: region by region, in rings round the centre, and a Hilbert curve within each. */
    CHUNKY;

    /** How many requests Chunky keeps unfinished, unless it is told otherwise. */
    public static final int CHUNKY_IN_FLIGHT = 50;

    public static final int REGION_SIDE = 32;

    Stream<ChunkPos> square(int side) {
        if (this == ROWS) {
            return Pregenerator.rows(0, side - 1);
        }
        int min = -(side / 2);
        int max = min + side - 1;
        return IntStream.rangeClosed(0, -Math.floorDiv(min, REGION_SIDE))
                .boxed()
                .flatMap(Order::ring)
                .flatMap(region -> clipped(region, min, max));
    }

    /** Down the east side, and on round to the corner that was left out. */
    private static Stream<RegionPos> ring(int k) {
        if (k == 0) {
            return Stream.of(new RegionPos(0, 0));
        }
        return IntStream.range(0, 8 * k).mapToObj(step -> {
            int along = step % (2 * k) + 1;
            return switch (step / (2 * k)) {
                case 0 -> new RegionPos(k, k - along);
                case 1 -> new RegionPos(k - along, -k);
                case 2 -> new RegionPos(-k, along - k);
                default -> new RegionPos(along - k, k);
            };
        });
    }

    /** A region that is only partly in the square is walked column by column. */
    private static Stream<ChunkPos> clipped(RegionPos region, int min, int max) {
        List<ChunkPos> inside = IntStream.range(0, RegionPos.CHUNKS)
                .mapToObj(index -> region.chunkAt(0).offset(index / REGION_SIDE, index % REGION_SIDE))
                .filter(chunk -> Math.min(chunk.x(), chunk.z()) >= min && Math.max(chunk.x(), chunk.z()) <= max)
                .toList();
        return inside.size() == RegionPos.CHUNKS ? hilbert(region) : inside.stream();
    }

    static Stream<ChunkPos> hilbert(RegionPos region) {
        return IntStream.range(0, RegionPos.CHUNKS).mapToObj(step -> {
            ChunkPos at = hilbert(step, REGION_SIDE);
            return region.chunkAt(0).offset(at.x(), at.z());
        });
    }

    /** The curve is four of half the side, the first and last mirrored so that their ends meet. */
    private static ChunkPos hilbert(int step, int side) {
        if (side == 1) {
            return new ChunkPos(0, 0);
        }
        int half = side / 2;
        ChunkPos within = hilbert(step % (half * half), half);
        return switch (step / (half * half)) {
            case 0 -> new ChunkPos(within.z(), within.x());
            case 1 -> within.offset(0, half);
            case 2 -> within.offset(half, half);
            default -> new ChunkPos(side - 1 - within.z(), half - 1 - within.x());
        };
    }
}
