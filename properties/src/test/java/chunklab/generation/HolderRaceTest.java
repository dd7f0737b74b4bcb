package chunklab.generation;

import chunklab.grid.ChunkPos;
import chunklab.harness.Interleavings;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import net.jqwik.api.Example;
import net.jqwik.api.Tag;

/** Two tasks take one holder through the same steps at once, under every interleaving that Lincheck tries. */
class HolderRaceTest {
    private static final List<ChunkStatus> STEPS = List.of(ChunkStatus.EMPTY, ChunkStatus.STRUCTURE_STARTS);

    @Example
    @Tag("lincheck")
    void ofTwoRacingTasksOneRunsEachStepAndTheOtherWaitsForIt() {
        var levels = Pyramids.V26_3.levels();
        Interleavings.check(100, () -> {
            GenerationChunkHolder holder = new GenerationChunkHolder(new ChunkPos(0, 0), levels);
            List<Object> ran = new CopyOnWriteArrayList<>();
            List<CompletableFuture<Void>> awaited = new CopyOnWriteArrayList<>();
            Thread rival = new Thread(() -> walk(holder, ran, awaited));
            rival.start();
            walk(holder, ran, awaited);
            try {
                rival.join();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            if (!ran.equals(STEPS) || holder.isMidStep() || !awaited.stream().allMatch(CompletableFuture::isDone)) {
                throw new AssertionError("ran " + ran + ", and waited for " + awaited);
            }
        });
    }

    /** As a task does, until it would have to wait. */
    private static void walk(GenerationChunkHolder holder, List<Object> ran, List<CompletableFuture<Void>> awaited) {
        for (ChunkStatus status : STEPS) {
            CompletableFuture<Void> mine = new CompletableFuture<>();
            CompletableFuture<Void> step = holder.acquireStatusBump(status, mine);
            if (step == mine) {
                ran.add(status);
                holder.reached = status;
                mine.complete(null);
            } else if (!step.isDone()) {
                awaited.add(step);
                return;
            } else if (!holder.hasReached(status)) {
                ran.add("on past an unfinished " + status);
            }
        }
    }
}
