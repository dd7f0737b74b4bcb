package chunklab.tune.logs;

import chunklab.grid.RegionPos;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where in one world Chunky has been. A task that starts again from the centre only loads what an earlier one made, and
 * on a slow disk that can look like a good rate. The world may also have been deleted in between, so such land is only
 * taken for old where it goes by faster than it ever did at first.
 */
final class CoveredLand {
    private static final double CLEARLY_FASTER = 1.2;

    /** What was done in one region, with the fastest pace and the pool that had it. */
    private record Pass(long chunks, double pace, int workers) {
        double fastestWith(int pool) {
            return pace * Math.max(1, (double) pool / workers);
        }

        Pass with(Pass other, long allChunks) {
            Pass faster = other.pace > pace ? other : this;
            return new Pass(allChunks, faster.pace, faster.workers);
        }
    }

    private static final Pass NONE = new Pass(0, 0, 1);

    private final Map<RegionPos, Pass> earlier = new HashMap<>();
    private final Map<RegionPos, Pass> current = new HashMap<>();
    private long count;

    /** A task that is continued carries its count on, and one that starts again does not. */
    void begin(long firstCount, long lastCount) {
        if (firstCount < count) {
            current.forEach((region, pass) ->
                    earlier.merge(region, pass, (old, now) -> old.with(now, Math.max(old.chunks, now.chunks))));
            current.clear();
        }
        count = lastCount;
    }

    /** Returns false if most of these steps were over old land. Later tasks are held to {@code standard}. */
    boolean cover(List<ChunkyTask.Step> steps, double pace, double standard, int workers) {
        int old = 0;
        for (ChunkyTask.Step step : steps) {
            RegionPos region = step.current().region();
            Pass before = earlier.getOrDefault(region, NONE);
            Pass now = current.getOrDefault(region, NONE);
            boolean isOld = now.chunks < before.chunks && pace > CLEARLY_FASTER * before.fastestWith(workers);
            current.put(region, now.with(isOld ? NONE : new Pass(0, standard, workers), now.chunks + step.chunks()));
            old += isOld ? 1 : 0;
        }
        return 2 * old <= steps.size();
    }
}
