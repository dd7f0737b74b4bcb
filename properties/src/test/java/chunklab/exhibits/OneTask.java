package chunklab.exhibits;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.WorldHeight;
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
import chunklab.sim.ManualThreads;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One request in an empty world, run to its end by the real pipeline under the game's scheduler. */
final class OneTask implements GeneratingChunkMap {
    static final ChunkPos CENTRE = new ChunkPos(0, 0);

    /** The chunks that each step ran on. */
    final Map<ChunkStatus, List<ChunkPos>> layers = new EnumMap<>(ChunkStatus.class);

    final long claimedBeforeAnyStep;

    private final ChunkLevel levels;
    private final Consumer<String> warnings;
    private final Map<Long, GenerationChunkHolder> holders = new HashMap<>();

    OneTask(Pyramids pyramids, ChunkStatus target, ChunkGenerator generator, Consumer<String> warnings) {
        this.warnings = warnings;
        this.levels = pyramids.levels();
        ManualThreads threads = new ManualThreads();
        ChunkPipeline pipeline =
                new ChunkPipeline(pyramids, generator, Scheduler.LANE.create(threads, levels), threads.workers(), this);
        CompletableFuture<Boolean> request = pipeline.request(holderAt(CENTRE.key()), target);
        pipeline.runGenerationTasks();
        this.claimedBeforeAnyStep = claimed();
        threads.runAll();
        if (!request.getNow(false)) {
            throw new IllegalStateException("the chunk did not reach " + target);
        }
    }

    long claimed() {
        return holders.values().stream().filter(holder -> holder.claims() > 0).count();
    }

    @Override
    public GenerationChunkHolder holderAt(long chunkKey) {
        return holders.computeIfAbsent(chunkKey, key -> {
            GenerationChunkHolder holder = new GenerationChunkHolder(ChunkPos.ofKey(key), levels);
            holder.setLevel(ChunkLevel.FULL + holder.pos().distanceTo(CENTRE));
            return holder;
        });
    }

    @Override
    public CompletableFuture<ChunkAccess> load(ChunkPos chunk) {
        return CompletableFuture.completedFuture(new ChunkAccess(chunk, WorldHeight.OVERWORLD));
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        layers.computeIfAbsent(step.status(), unused -> new ArrayList<>()).add(chunk);
    }

    @Override
    public void onFull(ChunkAccess chunk, boolean generated) {}

    @Override
    public void onStepFailed(ChunkPos chunk, ChunkStatus status, Throwable cause) {
        // The request fails too.
    }

    @Override
    public void onWarning(String message) {
        warnings.accept(message);
    }
}
