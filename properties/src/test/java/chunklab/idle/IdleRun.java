package chunklab.idle;

import chunklab.generation.ChunkGenerator;
import chunklab.generators.Site;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.pyramid.ChunkStep;
import chunklab.region.StorageOptions;
import chunklab.reports.records.SimulatedRun.Idle;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongBiFunction;

/** A level whose steps take the given time. It keeps its own account of that time, apart from the log's. */
final class IdleRun implements LevelListener {
    interface Job {
        void run(Level level) throws IOException;
    }

    private final VirtualCores threads;
    private final RunLog log;
    private final ToLongBiFunction<ChunkPos, ChunkStep> costs;
    long busyNanos;
    long lastEnd;

    private IdleRun(VirtualCores threads, ToLongBiFunction<ChunkPos, ChunkStep> costs) {
        this.threads = threads;
        this.log = new RunLog(threads);
        this.costs = costs;
    }

    static IdleRun of(Site site, int workers, ToLongBiFunction<ChunkPos, ChunkStep> costs, Job job) throws IOException {
        try (VirtualCores threads = new VirtualCores(workers)) {
            IdleRun run = new IdleRun(threads, costs);
            job.run(Level.open(
                    Path.of("/world").toAbsolutePath(),
                    LevelOptions.of(ChunkGenerator.VOID)
                            .pyramids(site.pyramids())
                            .scheduler(run.log.watching(site.scheduler()))
                            .threads(threads)
                            .storage(StorageOptions.defaults().with(new SimulatedDisk()))
                            .listener(run)));
            return run;
        }
    }

    List<Idle> idle() {
        return new IdleTime(log).byCause();
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        if (generating) {
            long nanos = costs.applyAsLong(chunk, step);
            busyNanos += threads.currentWorker() >= 0 ? nanos : 0;
            log.spend(chunk, step, nanos);
            lastEnd = threads.nanoTime();
        }
    }
}
