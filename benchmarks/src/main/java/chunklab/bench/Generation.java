package chunklab.bench;

import chunklab.check.Registry;
import chunklab.exec.Threads;
import chunklab.level.Level;
import chunklab.level.LevelOptions;
import chunklab.region.StorageOptions;
import chunklab.sample.SampleGenerator;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** What do more workers gain on real threads? One operation is a whole square, with the sample generator, unsaved. */
public class Generation extends Defaults {
    @Param({"lane", "area"})
    public String scheduler;

    @Param({"1", "2"})
    public int workers;

    @Param("26.3")
    public String game;

    @Param("12")
    public int side;

    @Benchmark
    public long square() throws IOException {
        return pregenerate(
                LevelOptions.of(new SampleGenerator(1))
                        .scheduler(Registry.scheduler(scheduler))
                        .pyramids(Registry.pyramids(game)),
                workers,
                side);
    }

    /** The level is never ticked or closed, so it saves nothing. */
    static long pregenerate(LevelOptions options, int workers, int side) throws IOException {
        try (Threads threads = Threads.real(workers)) {
            Level level = Level.open(
                    Path.of("/world").toAbsolutePath(),
                    options.threads(threads).storage(StorageOptions.defaults().with(new SimulatedDisk())));
            Pregenerator pregenerator = new Pregenerator(level, Pregenerator.rows(0, side - 1), 200);
            level.await(pregenerator.start());
            return pregenerator.finished();
        }
    }
}
