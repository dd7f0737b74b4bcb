package chunklab.generation;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.ChunkAccess;
import chunklab.exec.Futures;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Venue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One step of one holder: sends it to where it runs, and publishes its result. A step that is started ends, whatever it
 * throws.
 *
 * @param task the one that won the race to start it
 */
record StepRunner(
        ChunkPipeline pipeline,
        ChunkGenerationTask task,
        GenerationChunkHolder holder,
        ChunkStep step,
        boolean generating,
        CompletableFuture<Void> done) {

    void start() {
        switch (step.venue()) {
            case LOAD_PATH -> load();
            case NOWHERE -> run(-1);
            case SERVER_THREAD -> pipeline.server.execute(() -> run(Integer.MAX_VALUE));
            case WORLDGEN_LANE, POOL, LIGHT_LANE -> schedule();
        }
    }

    private void schedule() {
        try {
            pipeline.scheduler.runStep(new Scheduler.Step(step, holder.place(), task.centre.place(), this::run));
        } catch (Throwable refused) {
            end(refused);
        }
    }

    private void load() {
        CompletableFuture<Void> loaded = GenerationChunkHolder.DONE
                .thenCompose(unused -> {
                    pipeline.map.onStep(holder.pos(), step, false);
                    return pipeline.map.load(holder.pos());
                })
                .thenAccept(chunk -> holder.chunk = chunk);
        Futures.whenDone(loaded, this::end);
    }

    private void run(int reservedRadius) {
        Throwable failure = null;
        try {
            pipeline.map.onStep(holder.pos(), step, generating);
            body(requireNonNull(holder.chunk), reservedRadius);
        } catch (Throwable thrown) {
            failure = thrown;
            pipeline.map.onStepFailed(holder.pos(), step.status(), thrown);
        }
        end(failure);
    }

    private void body(ChunkAccess chunk, int reservedRadius) {
        ChunkStatus status = step.status();
        boolean relighting =
                (status == ChunkStatus.INITIALIZE_LIGHT || status == ChunkStatus.LIGHT) && !chunk.isLightCorrect();
        if (generating || relighting) {
            if (step.venue() != Venue.NOWHERE && status != ChunkStatus.FULL) {
                pipeline.generator.run(new WorldGenRegion(this, chunk, reservedRadius));
            }
            if (generating || status == ChunkStatus.LIGHT) {
                chunk.finish(step);
            }
        }
        if (status == ChunkStatus.STRUCTURE_STARTS) {
            pipeline.map.onStructureStarts(chunk);
        } else if (status == ChunkStatus.FULL) {
            pipeline.map.onFull(chunk, generating);
        }
    }

    private void end(@Nullable Throwable failure) {
        if (failure == null) {
            holder.reached = step.status();
            pipeline.onProgress(holder);
        }
        Futures.settle(done, failure);
    }
}
