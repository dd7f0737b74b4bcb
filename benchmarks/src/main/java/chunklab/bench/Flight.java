package chunklab.bench;

import static java.util.Objects.requireNonNull;
import static org.openjdk.jmh.annotations.Level.Iteration;

import chunklab.check.Registry;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.pyramid.FullChunkStatus;
import chunklab.sample.SampleGenerator;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * How long does a flying player wait for new land, from a chunk's entering the view to its being FULL? The wait counts
 * from when the chunk was due by the flight's timetable, so a stalled server thread cannot hide it. Tickets reach
 * two chunks past the view, so the wait is zero while generation keeps up. Only the percentiles matter; the score is the
 * flight's length.
 */
@BenchmarkMode(org.openjdk.jmh.annotations.Mode.SingleShotTime)
@Warmup(iterations = 1)
public class Flight extends Defaults implements LevelListener {
    private static final int VIEW = 6;
    private static final int CHUNKS_FLOWN = 12;
    private static final Duration TICK = Duration.ofMillis(50);

    @Param({"lane", "area"})
    public String scheduler;

    @Param({"160", "640"})
    public int blocksPerSecond;

    private final Map<ChunkPos, Long> fullAtNanos = new HashMap<>();
    private Scratch scratch;
    private Threads threads;
    private Level level;

    @Setup(Iteration)
    public void join() throws IOException {
        fullAtNanos.clear();
        scratch = Scratch.create();
        threads = Threads.real(Runtime.getRuntime().availableProcessors());
        level = Level.open(
                scratch.folder(),
                LevelOptions.of(new SampleGenerator(1))
                        .scheduler(Registry.scheduler(scheduler))
                        .threads(threads)
                        .listener(this));
        level.movePlayer("player", new ChunkPos(0, 0), VIEW);
        tickUntil(() -> fullAtNanos.keySet().containsAll(new ChunkPos(0, 0).square(VIEW + 2)));
    }

    @Benchmark
    public void overNewLand(Latency latency) {
        long start = System.nanoTime();
        Map<ChunkPos, Long> dueAtNanos = new HashMap<>();
        for (int x = 1; x <= CHUNKS_FLOWN; x++) {
            long due = start + x * 16_000_000_000L / blocksPerSecond;
            tickUntil(() -> System.nanoTime() >= due);
            level.movePlayer("player", new ChunkPos(x, 0), VIEW);
            for (int z = -VIEW; z <= VIEW; z++) {
                dueAtNanos.put(new ChunkPos(x + VIEW, z), due);
            }
        }
        tickUntil(() -> fullAtNanos.keySet().containsAll(dueAtNanos.keySet()));
        dueAtNanos.forEach((chunk, due) -> latency.record(requireNonNull(fullAtNanos.get(chunk)) - due));
    }

    @Override
    public void onFullStatusChange(ChunkPos chunk, FullChunkStatus status) {
        if (status != FullChunkStatus.INACCESSIBLE) {
            fullAtNanos.putIfAbsent(chunk, System.nanoTime());
        }
    }

    private void tickUntil(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            level.tick();
            level.idle(TICK);
        }
    }

    @TearDown(Iteration)
    public void leave() throws IOException {
        level.close();
        threads.close();
        scratch.close();
    }
}
