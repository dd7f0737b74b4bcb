package chunklab.generators;

import chunklab.check.Registry;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/**
 * Where, and under what rules, a pipeline runs. {@code -Dchunklab.scheduler} and {@code -Dchunklab.game} fix those two.
 *
 * @param atTheEdge whether a FULL chunk at the rim of the spread needs the last chunks of the world
 */
public record Site(Scheduler.Factory scheduler, Pyramids pyramids, ChunkPos centre, boolean atTheEdge) {
    public static Arbitrary<Scheduler.Factory> schedulers() {
        String name = System.getProperty("chunklab.scheduler");
        if (name != null) {
            return Arbitraries.just(Registry.scheduler(name));
        }
        // The library's own two each get a third of the cases.
        return Arbitraries.frequency(Registry.schedulers().stream()
                .map(one -> Tuple.of(one == Scheduler.LANE || one == Scheduler.AREA ? 3 : 1, one))
                .toList());
    }

    /** Half have a registered pyramid, and half a random one. Any chunk within {@code spread} of the centre may be FULL. */
    public static Arbitrary<Site> any(int spread) {
        String name = System.getProperty("chunklab.game");
        return on(
                name == null
                        ? Arbitraries.oneOf(Arbitraries.of(Registry.pyramids()), SoundPyramids.any())
                        : Arbitraries.just(Registry.pyramids(name)),
                spread);
    }

    public static Arbitrary<Site> on(Arbitrary<Pyramids> games, int spread) {
        return Combinators.combine(schedulers(), games, Places.anywhere())
                .as((scheduler, pyramids, wanted) -> {
                    int limit = pyramids.levels().maxChunkCoordinate()
                            - pyramids.generation().radius()
                            - spread;
                    ChunkPos centre = Places.clamp(wanted, limit);
                    return new Site(scheduler, pyramids, centre, !centre.equals(wanted));
                })
                .withoutEdgeCases();
    }

    public ChunkPos at(ChunkPos offset) {
        return centre.offset(offset.x(), offset.z());
    }

    public boolean hasARandomPyramid() {
        return pyramids.name().startsWith("[");
    }

    /** Counts back from FULL, round and round. */
    public ChunkStatus status(int stepsBack) {
        List<ChunkStatus> statuses = pyramids.generation().statuses();
        return statuses.get(statuses.size() - 1 - stepsBack % statuses.size());
    }

    /** The highest level that lets a chunk reach the status. */
    public int levelFor(ChunkStatus status) {
        return ChunkLevel.FULL + pyramids.generation().step(ChunkStatus.FULL).accumulatedRadiusOf(status);
    }

    @Override
    public String toString() {
        return scheduler.id() + " on " + pyramids + " around " + centre;
    }
}
