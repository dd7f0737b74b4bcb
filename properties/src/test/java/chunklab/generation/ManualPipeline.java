package chunklab.generation;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.WorldHeight;
import chunklab.exec.Futures;
import chunklab.generators.Site;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.sim.ManualThreads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/** The pipeline alone, in an empty world. Its tasks run one at a time, when the caller says. */
final class ManualPipeline implements GeneratingChunkMap {
    record Ticket(ChunkPos chunk, int level) {}

    final Map<ChunkPos, GenerationChunkHolder> holders = new HashMap<>();
    final List<Throwable> failures = new ArrayList<>();
    final ChunkPipeline pipeline;
    BiConsumer<ChunkPos, ChunkStep> beforeStep = (chunk, step) -> {};
    int warnings;

    private final ManualThreads threads = new ManualThreads();
    private final ChunkLevel levels;
    private List<Ticket> tickets = List.of();

    ManualPipeline(Site site, ChunkGenerator generator) {
        this.levels = site.pyramids().levels();
        this.pipeline = new ChunkPipeline(
                site.pyramids(), generator, site.scheduler().create(threads, levels), threads.workers(), this);
    }

    void setTickets(List<Ticket> now) {
        tickets = List.copyOf(now);
        List<GenerationChunkHolder> changed = holders.values().stream()
                .filter(holder -> holder.level() != levelOf(holder.pos()))
                .toList();
        changed.forEach(holder -> holder.setLevel(levelOf(holder.pos())));
        changed.forEach(pipeline::onLevelChange);
        pipeline.runGenerationTasks();
    }

    private int levelOf(ChunkPos chunk) {
        int least = levels.maxLevel() + 1;
        for (Ticket ticket : tickets) {
            least = Math.min(least, ticket.level() + ticket.chunk().distanceTo(chunk));
        }
        return least;
    }

    CompletableFuture<Boolean> request(ChunkPos chunk, ChunkStatus status) {
        CompletableFuture<Boolean> answer = pipeline.request(holderAt(chunk.key()), status);
        pipeline.runGenerationTasks();
        return answer;
    }

    void run(int mostTasks) {
        for (int task = 0; task < mostTasks && threads.runNext(); task++) {
            pipeline.runGenerationTasks();
        }
    }

    /** Far more tasks than any case needs, so that work which never ends is a failure and not a hang. */
    void finish() {
        run(1_000_000);
    }

    @Override
    public GenerationChunkHolder holderAt(long chunkKey) {
        return holders.computeIfAbsent(ChunkPos.ofKey(chunkKey), chunk -> {
            GenerationChunkHolder holder = new GenerationChunkHolder(chunk, levels);
            holder.setLevel(levelOf(chunk));
            return holder;
        });
    }

    @Override
    public CompletableFuture<ChunkAccess> load(ChunkPos chunk) {
        return Futures.call(threads.io(), () -> new ChunkAccess(chunk, WorldHeight.OVERWORLD));
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        beforeStep.accept(chunk, step);
    }

    @Override
    public void onStepFailed(ChunkPos chunk, ChunkStatus status, Throwable cause) {
        failures.add(cause);
    }

    @Override
    public void onWarning(String message) {
        warnings++;
    }

    @Override
    public void onFull(ChunkAccess chunk, boolean generated) {}
}
