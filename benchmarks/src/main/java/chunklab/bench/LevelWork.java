package chunklab.bench;

import static org.openjdk.jmh.annotations.Level.Invocation;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkView;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelOptions;
import chunklab.sample.SampleGenerator;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What do a load and a save cost a level's server thread? The world is 8 by 8 sample chunks, with their rim. */
public class LevelWork extends Defaults {
    private static final int SIDE = 8;
    static final List<ChunkPos> CHUNKS = Pregenerator.rows(0, SIDE - 1).toList();
    private static final BlockState GLASS = BlockState.of("minecraft:glass");

    /** From nothing loaded to a FULL chunk, which loads its neighbours too. */
    @Benchmark
    public ChunkView load(Unloaded world, Latency latency) throws IOException {
        long start = System.nanoTime();
        ChunkView chunk = world.level.getChunk(next(CHUNKS));
        latency.since(start);
        return chunk;
    }

    /** The copy, which is all that the server thread does. */
    @Benchmark
    @OperationsPerInvocation(SIDE * SIDE)
    public void saveOnServerThread(Edited world) {
        world.level.save();
    }

    /** The control: the same save, until it is durable. */
    @Benchmark
    @OperationsPerInvocation(SIDE * SIDE)
    public void saveWhole(Edited world) throws IOException {
        world.level.flush();
    }

    /** Each state owns its level: JMH would give a setup method another instance than the benchmark's own. */
    @State(Scope.Thread)
    public abstract static class World {
        private Scratch scratch;
        Level level;

        @Setup
        public void generate() throws IOException {
            scratch = Scratch.create();
            level = Level.open(scratch.folder(), LevelOptions.of(new SampleGenerator(1)));
            level.await(new Pregenerator(level, CHUNKS.stream(), CHUNKS.size()).start());
            level.flush();
        }

        @TearDown
        public void delete() throws IOException {
            level.close();
            scratch.close();
        }
    }

    public static class Unloaded extends World {
        @Setup(Invocation)
        public void unload() throws IOException {
            while (level.stats().holders() > 0) {
                level.tick();
                level.flush();
            }
        }
    }

    public static class Edited extends World {
        private boolean glass;

        @Setup(Invocation)
        public void edit() throws IOException {
            level.flush();
            glass = !glass;
            for (ChunkPos chunk : CHUNKS) {
                level.setBlock(16 * chunk.x(), 200, 16 * chunk.z(), glass ? GLASS : BlockState.AIR);
            }
            // A chunk is not saved until it is promoted, nor while the loading of its neighbours claims it.
            level.await(level.countLoads().done());
            while (level.stats().claimedHolders() > 0) {
                level.idle(Duration.ofMillis(1));
            }
        }
    }
}
