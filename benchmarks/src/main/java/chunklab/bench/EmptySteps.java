package chunklab.bench;

import chunklab.check.Registry;
import chunklab.generation.ChunkGenerator;
import chunklab.level.LevelOptions;
import java.io.IOException;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/**
 * What does the pipeline itself cost for each finished chunk of a 64 by 64 square, tickets and claims included? The
 * gauge {@code cpuMicros} counts every thread of the process, the collector's too.
 */
public class EmptySteps extends Defaults {
    private static final int SIDE = 64;

    @Param({"lane", "area"})
    public String scheduler;

    @Param("26.3")
    public String game;

    @Benchmark
    @OperationsPerInvocation(SIDE * SIDE)
    public void chunk() throws IOException {
        Duration before = cpuTime();
        long chunks = Generation.pregenerate(
                LevelOptions.of(ChunkGenerator.VOID)
                        .scheduler(Registry.scheduler(scheduler))
                        .pyramids(Registry.pyramids(game)),
                1,
                SIDE);
        Extras.gauge("cpuMicros", cpuTime().minus(before).toNanos() / 1e3 / chunks);
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
