package chunklab.bench;

import chunklab.check.Registry;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkView;
import chunklab.generation.ChunkGenerator;
import chunklab.generation.ChunkPipeline;
import chunklab.generation.GeneratingChunkMap;
import chunklab.generation.GenerationChunkHolder;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** What does a task for a FULL chunk pay to claim its square and release it? It is cancelled before any step. */
public class Claims extends Defaults implements GeneratingChunkMap, Scheduler {
    @Param("26.3")
    public String game;

    private final Long2ObjectMap<GenerationChunkHolder> holders = new Long2ObjectOpenHashMap<>();
    private final Queue<Runnable> walks = new ArrayDeque<>();
    private ChunkPipeline pipeline;
    private ChunkLevel levels;

    @Setup
    public void setUp() {
        Pyramids pyramids = Registry.pyramids(game);
        levels = pyramids.levels();
        pipeline = new ChunkPipeline(pyramids, ChunkGenerator.VOID, this, Runnable::run, this);
        new ChunkPos(0, 0)
                .square(pyramids.generation().radius())
                .forEach(pos -> holders.put(pos.key(), new GenerationChunkHolder(pos, levels)));
    }

    @Benchmark
    public Object square() {
        GenerationChunkHolder centre = holderAt(0);
        centre.setLevel(ChunkLevel.FULL);
        Object request = pipeline.request(centre, ChunkStatus.FULL);
        pipeline.runGenerationTasks();
        centre.setLevel(levels.maxLevel() + 1);
        pipeline.onLevelChange(centre);
        walks.remove().run();
        return request;
    }

    @Override
    public GenerationChunkHolder holderAt(long chunkKey) {
        return holders.get(chunkKey);
    }

    @Override
    public void runWalk(Place chunk, Runnable walk) {
        walks.add(walk);
    }

    @Override
    public CompletableFuture<ChunkAccess> load(ChunkPos chunk) {
        throw new IllegalStateException("the task was not cancelled");
    }

    @Override
    public void runStep(Step step) {}

    @Override
    public void onLevelChange(ChunkPos chunk, int level) {}

    @Override
    public void onFull(ChunkAccess chunk, boolean generated) {}

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {}

    @Override
    public void onStructureStarts(ChunkView chunk) {}

    @Override
    public void onStepFailed(ChunkPos chunk, ChunkStatus status, Throwable cause) {}

    @Override
    public void onWarning(String message) {}
}
