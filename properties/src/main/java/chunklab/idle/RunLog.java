package chunklab.idle;

import chunklab.Internal;
import chunklab.check.WatchedScheduler;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.sim.VirtualCores;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one run on virtual cores did, as seen from outside its scheduler: when each piece of work was handed over, when
 * it ran, and who ended each request's waits. Only one virtual core runs at a time, so nothing here needs a lock.
 */
@Internal
public final class RunLog {
    /** A moment at which something changed. Each count is how many more are waiting from then on. */
    static final class Tick {
        final long time;
        int heldWalks;
        int waitingForServer;
        int waitingForNeighbour;

        Tick(long time) {
            this.time = time;
        }
    }

    /** What a thread is in the middle of: a step for this requester, or with no step, its walk. */
    private record Work(ChunkPos requester, @Nullable LoggedStep step) {}

    /** In the order in which they became ready. */
    final List<LoggedStep> steps = new ArrayList<>();

    final List<Tick> ticks = new ArrayList<>(List.of(new Tick(0)));

    private final VirtualCores threads;
    private final Map<Thread, @Nullable Work> doing = new HashMap<>();
    private final Map<ChunkPos, Tick> waitingSince = new HashMap<>();

    public RunLog(VirtualCores threads) {
        this.threads = threads;
    }

    int workers() {
        return threads.workerCount();
    }

    long nanos() {
        return ticks.get(ticks.size() - 1).time;
    }

    public Scheduler.Factory watching(Scheduler.Factory scheduler) {
        return new WatchedScheduler(scheduler, this::watchWalk, this::watchStep);
    }

    /** Makes the step take its time. One that runs on the server thread has passed through no scheduler. */
    public void spend(ChunkPos chunk, ChunkStep step, long nanos) {
        Work work = doing.get(Thread.currentThread());
        LoggedStep logged =
                work != null && work.step != null && work.step.status() == step.status() ? work.step : log(chunk, step);
        logged.worker = threads.currentWorker();
        logged.onServerThread = threads.onServerThread();
        threads.spend(nanos);
        logged.end = now().time;
    }

    /** On average. A step that its scheduler runs on any other thread keeps no worker busy. */
    public double busyWorkers() {
        return steps.stream()
                        .filter(step -> step.worker >= 0)
                        .mapToDouble(step -> (double) (step.end - step.start))
                        .sum()
                / Math.max(1, nanos());
    }

    /** The kinds of step of which two ever ran at once. */
    public Set<ChunkStatus> sideBySide() {
        Set<ChunkStatus> seen = EnumSet.noneOf(ChunkStatus.class);
        Map<ChunkStatus, Long> busyUntil = new EnumMap<>(ChunkStatus.class);
        for (LoggedStep step : byStart()) {
            if (step.start < busyUntil.getOrDefault(step.status(), 0L)) {
                seen.add(step.status());
            }
            busyUntil.merge(step.status(), step.end, Math::max);
        }
        return seen;
    }

    List<LoggedStep> byStart() {
        return steps.stream()
                .sorted(Comparator.comparingLong(step -> step.start))
                .toList();
    }

    private Runnable watchWalk(Scheduler.Place place, Runnable walk) {
        endWait(place.pos());
        now().heldWalks++;
        return () -> {
            now().heldWalks--;
            waitingSince.remove(place.pos());
            run(new Work(place.pos(), null), walk);
            // A request also starts tasks for the ring around it, which have no ticket of their own and are not
            // counted.
            if (place.level().getAsInt() <= ChunkLevel.FULL) {
                waitingSince.put(place.pos(), now());
            }
        };
    }

    /** A request's next walk is handed over by whoever finishes what it waited for, which tells what that was. */
    private void endWait(ChunkPos requester) {
        Tick since = waitingSince.remove(requester);
        Work waker = doing.get(Thread.currentThread());
        if (since != null && threads.onServerThread()) {
            since.waitingForServer++;
            now().waitingForServer--;
        } else if (since != null && waker != null && !waker.requester.equals(requester)) {
            since.waitingForNeighbour++;
            now().waitingForNeighbour--;
        }
    }

    private Scheduler.Step watchStep(Scheduler.Step step) {
        LoggedStep logged = log(step.chunk().pos(), step.step());
        return new Scheduler.Step(step.step(), step.chunk(), step.requester(), radius -> {
            logged.start = now().time;
            logged.end = logged.start;
            logged.reservedRadius = radius;
            logged.insideWalk = doing.get(Thread.currentThread()) != null;
            run(new Work(step.requester().pos(), logged), () -> step.body().accept(radius));
        });
    }

    private LoggedStep log(ChunkPos chunk, ChunkStep step) {
        LoggedStep logged = new LoggedStep(chunk, step, now().time);
        steps.add(logged);
        return logged;
    }

    private void run(Work work, Runnable body) {
        Work outer = doing.put(Thread.currentThread(), work);
        body.run();
        doing.put(Thread.currentThread(), outer);
    }

    private Tick now() {
        if (nanos() != threads.nanoTime()) {
            ticks.add(new Tick(threads.nanoTime()));
        }
        return ticks.get(ticks.size() - 1);
    }
}
