package chunklab.check;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.ChunkView;
import chunklab.exec.Futures;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.level.Failure;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.level.LevelStats;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;
import chunklab.region.StorageOptions;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import chunklab.ticket.TicketType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/** One workload, played on virtual cores against a real {@link Level}, with a record of what its steps did. */
public final class PipelineRun {
    /** Light lingers, or it would have read its neighbours long before any write to them came due. */
    private static final int LIGHT_SLOWDOWN = 200;

    /** One step. Its two numbers order it among the starts and ends of all others. */
    static final class Ran {
        final ChunkPos chunk;
        final ChunkStep step;
        final int started;
        int ended;
        boolean dependenciesMet = true;
        boolean withinCeiling;

        /** A scheduler that limits the blocks that a step may touch has also promised it those. */
        int reservedRadius = Integer.MAX_VALUE;

        Ran(ChunkPos chunk, ChunkStep step, int started) {
            this.chunk = chunk;
            this.step = step;
            this.started = started;
            this.ended = started;
        }

        @Override
        public String toString() {
            return step.status() + " of " + chunk;
        }
    }

    /** What held as a step was given to the scheduler, and the radius that the scheduler gave it. */
    private record Scheduled(boolean withinCeiling, int reservedRadius) {}

    final Pyramids pyramids;
    final List<Ran> steps = new ArrayList<>();
    final List<String> unanswered = new ArrayList<>();
    final List<Throwable> thrown = new ArrayList<>();
    final List<Failure> failures = new ArrayList<>();
    final LevelStats atRest;

    private final VirtualCores threads;
    private final LongSupplier costs;
    private final Map<ChunkPos, Ran> latest = new HashMap<>();
    private final Map<ChunkPos, Scheduled> starting = new HashMap<>();
    private final TicketHistory tickets;
    private int events;

    /** Throws IllegalStateException if the work hangs. */
    public PipelineRun(Scheduler.Factory scheduler, Pyramids pyramids, Workload workload) {
        this.pyramids = pyramids;
        this.tickets = new TicketHistory(pyramids.levels());
        this.costs = workload.delayNanos();
        this.threads = new VirtualCores(workload.workers(), workload.delayNanos());
        try (threads) {
            Level level = Level.open(
                    Path.of("/world").toAbsolutePath(),
                    LevelOptions.of(region -> body(requireNonNull(latest.get(region.centre()))))
                            .pyramids(pyramids)
                            .scheduler(new WatchedScheduler(scheduler, (chunk, walk) -> walk, this::watch))
                            .threads(threads)
                            .storage(StorageOptions.defaults().with(new SimulatedDisk()))
                            .listener(new Recorder()));
            play(level, workload);
            this.atRest = level.stats();
        }
    }

    private void play(Level level, Workload workload) {
        List<ChunkStatus> statuses = pyramids.generation().statuses();
        for (Workload.Request request : workload.requests()) {
            ChunkPos chunk = new ChunkPos(request.x(), request.z());
            ChunkStatus status = statuses.get(statuses.size() - 1 - request.step() % statuses.size());
            int ticketLevel = ChunkLevel.FULL
                    + pyramids.generation().step(ChunkStatus.FULL).accumulatedRadiusOf(status);
            TicketType type = new TicketType("request " + events++, 0);
            level.addTicket(type, chunk, ticketLevel);
            tickets.add(type, chunk, ticketLevel);
            CompletableFuture<Optional<ChunkView>> answer = level.requestChunk(chunk, status);
            level.idle(Duration.ofNanos(1000L * request.waitMicros()));
            if (request.withdrawn()) {
                level.removeTicket(type, chunk, ticketLevel);
                tickets.withdraw(type, events++);
            }
            String name = type.name() + ", for " + status + " of " + chunk;
            unanswered.add(name);
            Futures.whenDone(answer, failure -> {
                if (failure != null) {
                    thrown.add(failure);
                } else if (request.withdrawn()
                        || answer.join()
                                .filter(view -> view.status().isOrAfter(status))
                                .isPresent()) {
                    unanswered.remove(name);
                }
            });
        }
        // Far more virtual time than any workload needs; it passes at once when nothing is left to run.
        level.idle(Duration.ofDays(1));
    }

    private Scheduler.Step watch(Scheduler.Step step) {
        ChunkPos chunk = step.chunk().pos();
        boolean withinCeiling = tickets.allowedSince(events, chunk, step.step().status());
        return new Scheduler.Step(step.step(), step.chunk(), step.requester(), radius -> {
            starting.put(chunk, new Scheduled(withinCeiling, radius));
            step.body().accept(radius);
        });
    }

    private void body(Ran ran) {
        ran.ended = Integer.MAX_VALUE;
        int slowdown = ran.step.status() == ChunkStatus.LIGHT ? LIGHT_SLOWDOWN : 1;
        threads.spend(slowdown * (1 + costs.getAsLong()));
        ran.ended = events++;
    }

    private final class Recorder implements LevelListener {
        @Override
        public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
            Ran ran = new Ran(chunk, step, events++);
            List<ChunkStatus> needs = step.directDependencies();
            for (ChunkPos other : chunk.square(needs.size() - 1)) {
                ran.dependenciesMet &= hasFinished(other, needs.get(other.distanceTo(chunk)));
            }
            Scheduled scheduled = starting.remove(chunk);
            if (scheduled != null) {
                ran.withinCeiling = scheduled.withinCeiling();
                ran.reservedRadius = scheduled.reservedRadius();
            } else {
                // Nobody sees a step join the server thread's queue, but it does so after the one before it has ended.
                int since = step.venue() == Venue.SERVER_THREAD ? requireNonNull(latest.get(chunk)).ended : events;
                ran.withinCeiling = tickets.allowedSince(since, chunk, step.status());
            }
            steps.add(ran);
            latest.put(chunk, ran);
        }

        private boolean hasFinished(ChunkPos chunk, ChunkStatus status) {
            Ran ran = latest.get(chunk);
            return ran != null
                    && ran.step.status().isOrAfter(status)
                    && (ran.step.status() != status || ran.ended != Integer.MAX_VALUE);
        }

        @Override
        public void onFailure(Failure failure) {
            failures.add(failure);
        }
    }
}
