package chunklab.worlds.survey;

import chunklab.exec.InOrder;
import chunklab.grid.RegionPos;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the chunks of an area hold, in all three stores. It only reads.
 *
 * @param chunks how many have a record in any store
 * @param uncounted those of them with a record that is not whole NBT, of which nothing is in the {@code total}
 * @param fullest the chunks, those with most entities and block entities first, and no more than {@link #MOST_LISTED}
 * @param inDoubt files of the area that have lost entries, so that it may have had more chunks
 */
public record AreaSurvey(long chunks, long uncounted, Census total, List<ChunkInArea> fullest, List<Path> inDoubt) {
    public static final int MOST_LISTED = 4 * RegionPos.CHUNKS;

    private static final Comparator<ChunkInArea> FULLEST_FIRST = Comparator.comparingLong(ChunkInArea::things)
            .reversed()
            .thenComparingInt(one -> one.chunk().z())
            .thenComparingInt(one -> one.chunk().x());

    public static AreaSurvey of(ChosenChunks chosen) throws IOException {
        List<RecordJudge> judges = new ArrayList<>();
        Set<RegionPos> regions =
                new TreeSet<>(Comparator.comparingInt(RegionPos::z).thenComparingInt(RegionPos::x));
        for (StoreFolder store : chosen.stores()) {
            judges.add(RecordJudge.of(store));
            store.regions().stream().filter(chosen.area()::touches).forEach(regions::add);
        }
        Sum sum = new Sum();
        InOrder.run(
                List.copyOf(regions),
                region -> AreaInRegion.read(region, chosen.area(), judges),
                (region, read, done) -> sum.add(read));
        return new AreaSurvey(sum.chunks, sum.uncounted, sum.total.census(), List.copyOf(sum.fullest), sum.inDoubt);
    }

    private static final class Sum {
        final CensusTaker total = new CensusTaker();
        final TreeSet<ChunkInArea> fullest = new TreeSet<>(FULLEST_FIRST);
        final List<Path> inDoubt = new ArrayList<>();
        long chunks;
        long uncounted;

        void add(AreaInRegion region) {
            inDoubt.addAll(region.inDoubt());
            for (ChunkInArea chunk : region.chunks()) {
                chunks++;
                uncounted += chunk.uncounted().isEmpty() ? 0 : 1;
                total.add(chunk.census());
                fullest.add(chunk);
                if (fullest.size() > MOST_LISTED) {
                    fullest.pollLast();
                }
            }
        }
    }
}
