package chunklab.bench;

import static org.openjdk.jmh.annotations.Level.Invocation;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkView;
import chunklab.grid.ChunkPos;
import chunklab.level.Level;
import chunklab.level.LevelOptions;
import chunklab.model.Pregenerator;
import chunklab.sample.SampleGenerator;
import java.io.IOException;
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
    private static final List<ChunkPos> CHUNKS = Pregenerator.rows(0, SIDE - 1).toList();
    private static final List<BlockState> EDITS = List.of(BlockState.of("minecraft:glass"), BlockState.AIR);

    private Scratch scratch;
    private Level level;

    @Setup
    public void setUp() throws IOException {
        scratch = Scratch.create();
        level = Level.open(scratch.folder(), LevelOptions.of(new SampleGenerator(1)));
        level.await(new Pregenerator(level, CHUNKS.stream(), CHUNKS.size()).start());
        level.flush();
    }

    /** From nothing loaded to a FULL chunk, which loads its neighbours too. */
    @Benchmark
    public ChunkView load(Unloaded unloaded, Latency latency) throws IOException {
        long start = System.nanoTime();
        ChunkView chunk = level.getChunk(next(CHUNKS));
        latency.since(start);
        return chunk;
    }

    /** The copy, which is all that the server thread does. */
    @Benchmark
    @OperationsPerInvocation(SIDE * SIDE)
    public void saveOnServerThread(Edited edited) {
        level.save();
    }

    /** The control: the same save, until it is durable. */
    @Benchmark
    @OperationsPerInvocation(SIDE * SIDE)
    public void saveWhole(Edited edited) throws IOException {
        level.flush();
    }

    @TearDown
    public void tearDown() throws IOException {
        level.close();
        scratch.close();
    }

    @State(Scope.Thread)
    public static class Unloaded {
        @Setup(Invocation)
        public void unload(LevelWork work) throws IOException {
            work.level.tick();
            work.level.flush();
        }
    }

    @State(Scope.Thread)
    public static class Edited {
        @Setup(Invocation)
        public void edit(LevelWork work) throws IOException {
            work.level.flush();
            BlockState block = work.next(EDITS);
            for (ChunkPos chunk : CHUNKS) {
                work.level.setBlock(16 * chunk.x(), 200, 16 * chunk.z(), block);
            }
        }
    }
}
