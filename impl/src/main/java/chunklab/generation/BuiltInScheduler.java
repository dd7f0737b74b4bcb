package chunklab.generation;

import chunklab.exec.Threads;
import chunklab.pyramid.ChunkLevel;
import java.util.Locale;

enum BuiltInScheduler implements Scheduler.Factory {
    LANE,
    AREA;

    @Override
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Scheduler create(Threads threads, ChunkLevel levels) {
        return this == LANE ? new LaneScheduler(threads, levels) : new AreaScheduler(threads);
    }
}
