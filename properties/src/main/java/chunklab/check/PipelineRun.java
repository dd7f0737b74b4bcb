package chunklab.check;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.ChunkView;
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
import chunklab.region.StorageOptions;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualThreads;
import chunklab.ticket.TicketType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/** One workload, played on virtual cores against a real {@link Level}, with a record of what its steps did. */
public final class PipelineRun {
    /** One step. Its two numbers order it among the starts and ends of all others. */
    static final class Ran {
        final ChunkPos chunk;
        final ChunkStep step;
        final int started;
        int ended;
        boolean dependenciesMet = true;

        boolean withinCeiling;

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

    final Pyramids pyramids;
    final List<Ran> steps = new ArrayList<>();
    final List<String> unanswered = new ArrayList<>();
    final List<Failure> failures = new ArrayList<>();
    final LevelStats atRest;

    private final VirtualThreads threads;
    private final LongSupplier costs;
    private final Map<ChunkPos, Ran> latest = new HashMap<>();
    private final Map<ChunkPos, Integer> lowestLevelAsked = new HashMap<>();
    private int events;

    /** Throws IllegalStateException if the work hangs. */
    public PipelineRun(Scheduler.Factory scheduler, Pyramids pyramids, Workload workload) {
        this.pyramids = pyramids;
        this.costs = workload.delayNanos();
        this.threads = new VirtualThreads(workload.workers(), workload.delayNanos());
        try (threads) {
            Level level = Level.open(
                    Path.of("/world").toAbsolutePath(),
                    LevelOptions.of(region -> body(requireNonNull(latest.get(region.centre()))))
                            .pyramids(pyramids)
                            .scheduler(scheduler)
                            .threads(threads)
                            .storage(StorageOptions.defaults().with(new SimulatedDisk()))
                            .listener(new Recorder()));
            play(level, workload);
            this.atRest = level.stats();
        }
    }

    private void play(Level level, Workload workload) {
        List<ChunkStatus> statuses = pyramids.generation().statuses();
        Map<String, CompletableFuture<Optional<ChunkView>>> kept = new LinkedHashMap<>();
        for (Workload.Request request : workload.requests()) {
            ChunkPos chunk = new ChunkPos(request.x(), request.z());
            ChunkStatus status = statuses.get(statuses.size() - 1 - request.step() % statuses.size());
            int ticketLevel = ChunkLevel.FULL
                    + pyramids.generation().step(ChunkStatus.FULL).accumulatedRadiusOf(status);
            TicketType type = new TicketType("request " + events++, 0);
            level.addTicket(type, chunk, ticketLevel);
            lowestLevelAsked.merge(chunk, ticketLevel, Math::min);
            CompletableFuture<Optional<ChunkView>> answer = level.requestChunk(chunk, status);
            level.idle(Duration.ofNanos(1000L * request.waitMicros()));
            if (request.withdrawn()) {
                level.removeTicket(type, chunk, ticketLevel);
            }
            kept.put(type.name() + ", " + status + " of " + chunk, answer.thenApply(result -> {
                if (!request.withdrawn()
                        && result.filter(view -> view.status().isOrAfter(status))
                                .isEmpty()) {
                    throw new IllegalStateException("answered with " + result.map(ChunkView::status));
                }
                return result;
            }));
        }
        // Far more virtual time than any workload needs; it passes at once when nothing is left to run.
        level.idle(Duration.ofDays(1));
        kept.forEach((name, answer) -> {
            if (!answer.isDone() || answer.isCompletedExceptionally()) {
                unanswered.add(name + ": " + answer);
            }
        });
    }

    private void body(Ran ran) {
        ran.ended = Integer.MAX_VALUE;
        threads.spend(1 + costs.getAsLong());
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
            int level = lowestLevelAsked.entrySet().stream()
                    .mapToInt(ticket -> ticket.getValue() + ticket.getKey().distanceTo(chunk))
                    .min()
                    .orElseThrow();
            ChunkStatus ceiling = pyramids.levels().ceiling(level);
            ran.withinCeiling = ceiling != null && ceiling.isOrAfter(step.status());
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
