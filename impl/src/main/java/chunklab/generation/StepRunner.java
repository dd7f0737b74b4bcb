package chunklab.generation;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.LevelChunk;
import chunklab.chunk.ProtoChunk;
import chunklab.exec.Futures;
import chunklab.grid.Square;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Venue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends a step to where it runs, and publishes its result. Every step that is started ends, whatever it throws. */
final class StepRunner {
    /** A step for one holder, started by the task of {@code requester}. */
    record Job(
            GenerationChunkHolder holder,
            ChunkStep step,
            boolean generating,
            GenerationChunkHolder requester,
            Square<GenerationChunkHolder> claimed,
            CompletableFuture<Void> done) {}

    private final ChunkGenerator generator;
    private final Scheduler scheduler;
    private final Executor server;
    private final GeneratingChunkMap map;
    private final Consumer<GenerationChunkHolder> onProgress;

    StepRunner(
            ChunkGenerator generator,
            Scheduler scheduler,
            Executor server,
            GeneratingChunkMap map,
            Consumer<GenerationChunkHolder> onProgress) {
        this.generator = generator;
        this.scheduler = scheduler;
        this.server = server;
        this.map = map;
        this.onProgress = onProgress;
    }

    void start(Job job) {
        switch (job.step().venue()) {
            case LOAD_PATH -> load(job);
            case NOWHERE -> run(job, -1);
            case SERVER_THREAD -> server.execute(() -> run(job, Integer.MAX_VALUE));
            case WORLDGEN_LANE, POOL, LIGHT_LANE -> schedule(job);
        }
    }

    private void schedule(Job job) {
        try {
            scheduler.runStep(new Scheduler.Step(
                    job.step(), job.holder().place(), job.requester().place(), reserved -> run(job, reserved)));
        } catch (Throwable refused) {
            end(job, refused);
        }
    }

    private void load(Job job) {
        GenerationChunkHolder holder = job.holder();
        CompletableFuture<Void> loaded = GenerationChunkHolder.DONE
                .thenCompose(unused -> {
                    map.onStep(holder.pos(), job.step(), false);
                    return map.load(holder.pos());
                })
                .thenAccept(holder::setChunk);
        Futures.whenDone(loaded, failure -> end(job, failure));
    }

    private void run(Job job, int reservedRadius) {
        Throwable failure = null;
        try {
            map.onStep(job.holder().pos(), job.step(), job.generating());
            body(job, requireNonNull(job.holder().chunk()), reservedRadius);
        } catch (Throwable thrown) {
            failure = thrown;
            map.onStepFailed(job.holder().pos(), job.step().status(), thrown);
        }
        end(job, failure);
    }

    private void body(Job job, ProtoChunk chunk, int reservedRadius) {
        ChunkStatus status = job.step().status();
        if (status == ChunkStatus.FULL) {
            LevelChunk full = chunk.promote();
            job.holder().setChunk(full.imposter());
            map.onFull(full, job.generating());
            return;
        }
        boolean relighting =
                (status == ChunkStatus.INITIALIZE_LIGHT || status == ChunkStatus.LIGHT) && !chunk.isLightCorrect();
        if (job.generating() || relighting) {
            if (job.step().venue() != Venue.NOWHERE) {
                generator.run(new WorldGenRegion(job.step(), chunk, job.claimed(), reservedRadius, map::onWarning));
            }
            if (job.generating() || status == ChunkStatus.LIGHT) {
                chunk.finish(job.step());
            }
        }
        if (status == ChunkStatus.STRUCTURE_STARTS) {
            map.onStructureStarts(chunk);
        }
    }

    private void end(Job job, @Nullable Throwable failure) {
        if (failure == null) {
            job.holder().setReached(job.step().status());
            onProgress.accept(job.holder());
        }
        Futures.settle(job.done(), failure);
    }
}
