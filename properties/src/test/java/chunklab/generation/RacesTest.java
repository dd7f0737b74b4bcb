package chunklab.generation;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.exec.ConsecutiveExecutor;
import chunklab.grid.ChunkPos;
import chunklab.harness.Tried;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Example;
import net.jqwik.api.Tag;
import org.jetbrains.lincheck.Lincheck;

/** Under every interleaving that Lincheck tries, which are the same in each run. It is slow to start, so they share a JVM. */
@Tag("lincheck")
class RacesTest {
    private static final List<ChunkStatus> STEPS = List.of(ChunkStatus.EMPTY, ChunkStatus.STRUCTURE_STARTS);

    /** It stops before {@code most} if it has tried all that there are. */
    private static void interleave(int most, Runnable race) {
        // Lincheck puts fields and arrays back as they were after each run, but does not look inside this.
        StringBuilder runs = new StringBuilder();
        try {
            Lincheck.runConcurrentTest(most, () -> {
                runs.append('.');
                race.run();
            });
        } finally {
            Tried.count(runs.length(), "interleaving");
        }
        assertThat(runs.length()).isPositive();
    }

    /** Two threads submit at once, and each turn that the lane asks for gets a thread of its own. */
    @Example
    void aLaneRunsEachOfTwoRacingTasksAlone() {
        interleave(400, () -> {
            Queue<Thread> turns = new ConcurrentLinkedQueue<>();
            Executor pool = turn -> {
                Thread thread = new Thread(turn);
                thread.start();
                turns.add(thread);
            };
            Executor lane = new ConsecutiveExecutor(pool);
            AtomicInteger inside = new AtomicInteger();
            AtomicInteger ranAlone = new AtomicInteger();
            Runnable task = () -> {
                if (inside.incrementAndGet() == 1) {
                    ranAlone.incrementAndGet();
                }
                inside.decrementAndGet();
            };
            pool.execute(() -> lane.execute(task));
            lane.execute(task);
            try {
                for (Thread thread = turns.poll(); thread != null; thread = turns.poll()) {
                    thread.join();
                }
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            if (ranAlone.get() != 2) {
                throw new AssertionError(ranAlone + " of 2 tasks ran, and ran alone");
            }
        });
    }

    /** Two tasks take one holder through the same steps at once. */
    @Example
    void ofTwoRacingTasksOneRunsEachStepAndTheOtherWaitsForIt() {
        var levels = Pyramids.V26_3.levels();
        interleave(100, () -> {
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
