package chunklab.generation;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.exec.Futures;
import chunklab.generation.Scheduler.Place;
import chunklab.generation.Scheduler.Step;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.sim.ManualThreads;
import chunklab.sim.VirtualCores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class SchedulerOrderProperties {
    private static final ChunkStep LIGHT = Pyramids.V26_3.generation().step(ChunkStatus.LIGHT);
    private static final int QUEUED = 20;

    private static Place place(int x, IntSupplier level) {
        return new Place(new ChunkPos(x, 0), level);
    }

    @Property(tries = 20)
    void queuedWalksAndLightGoAheadWhenTheirChunkComesNearer(
            @ForAll BuiltInScheduler kind,
            @ForAll boolean light,
            @ForAll @IntRange(min = 2, max = QUEUED - 1) int promoted) {
        ManualThreads threads = new ManualThreads();
        Scheduler scheduler = kind.create(threads, Pyramids.V26_3.levels());
        List<Integer> order = new ArrayList<>();
        for (int x = 0; x < QUEUED; x++) {
            int id = x;
            Place place = place(x, () -> id == promoted && !order.isEmpty() ? 20 : 33);
            Runnable work = () -> {
                order.add(id);
                if (id == 0) {
                    scheduler.onLevelChange(new ChunkPos(promoted, 0), 20);
                }
            };
            if (light) {
                scheduler.runStep(new Step(LIGHT, place, place, radius -> work.run()));
            } else {
                scheduler.runWalk(place, work);
            }
        }
        threads.runAll();
        assertThat(order).hasSize(QUEUED).startsWith(0, promoted);
    }

    /** Each worker has a far-off cluster of steps that all conflict, so one idle moment makes the whole take longer. */
    @Property(tries = 30)
    void theAreaSchedulerUsesEveryWorkerWhileOtherStepsAreParked(
            @ForAll @IntRange(min = 2, max = 8) int workers,
            @ForAll @IntRange(min = 2, max = 6) int perCluster,
            @ForAll @Size(48) List<@IntRange(min = 31, max = 33) Integer> levels,
            @ForAll @Size(48) List<@IntRange(max = 2) Integer> columns)
            throws IOException {
        ChunkStep features = Pyramids.V26_3.generation().step(ChunkStatus.FEATURES);
        try (VirtualCores threads = new VirtualCores(workers)) {
            Scheduler scheduler = new AreaScheduler(threads);
            List<CompletableFuture<Void>> steps = new ArrayList<>();
            for (int step = 0; step < workers * perCluster; step++) {
                int level = levels.get(step);
                Place place = place(step / perCluster * 10 + columns.get(step), () -> level);
                CompletableFuture<Void> done = new CompletableFuture<>();
                steps.add(done);
                scheduler.runStep(new Step(features, place, place, radius -> {
                    threads.spend(1000);
                    done.complete(null);
                }));
            }
            threads.await(Futures.all(steps));
            assertThat(threads.nanoTime()).isEqualTo(perCluster * 1000L);
        }
    }

    @Example
    void theAreaSchedulerRunsWalksBeforeSteps() {
        ManualThreads threads = new ManualThreads();
        Scheduler scheduler = new AreaScheduler(threads);
        List<String> order = new ArrayList<>();
        Place near = place(0, () -> 20);
        scheduler.runStep(new Step(LIGHT, near, near, radius -> order.add("step")));
        scheduler.runWalk(place(1, () -> 33), () -> order.add("walk"));
        threads.runAll();
        assertThat(order).containsExactly("walk", "step");
    }

    @Example
    void theAreaSchedulerLosesNoWorkWhereAgeAndLevelTie() {
        ManualThreads threads = new ManualThreads();
        Scheduler scheduler = new AreaScheduler(threads);
        List<Integer> order = new ArrayList<>();
        for (int x = 0; x < 5000; x++) {
            int id = x;
            scheduler.runWalk(place(x, () -> id == 0 ? 33 : 32), () -> order.add(id));
        }
        threads.runAll();
        assertThat(order).hasSize(5000);
        assertThat(order.indexOf(0)).isBetween(1, 4096);
    }
}
