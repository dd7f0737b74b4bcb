package chunklab.idle;

import static chunklab.reports.records.IdleCause.LANE;
import static chunklab.reports.records.IdleCause.NEIGHBOURS_STEP;
import static chunklab.reports.records.IdleCause.RESERVED_AREA;
import static chunklab.reports.records.IdleCause.SERVER_THREAD;
import static chunklab.reports.records.IdleCause.TOO_FEW_REQUESTS;

import chunklab.Internal;
import chunklab.pyramid.ChunkStatus;
import chunklab.reports.records.IdleCause;
import chunklab.reports.records.SimulatedRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A run's idle time, split by cause.
 *
 * <p>At every moment each idle worker is paired with one thing that waits: first what is ready and is held by the
 * scheduler, then requests that wait for the server thread, then those that wait for a neighbour's step. Workers that are
 * left over have too few requests, unless most of the work stands in one queue, which more requests would only join. The
 * property is {@code theCausesAddUpToTheIdleTime}.
 */
@Internal
public final class IdleTime {
    /** A stretch in which at least one worker was idle for one cause. */
    record Spell(long start, long end) {}

    private final long runNanos;
    private final Lanes lanes;
    private final Map<IdleCause, Long> nanos = new EnumMap<>(IdleCause.class);
    private final Map<IdleCause, Map<ChunkStatus, Long>> nanosByStep = new EnumMap<>(IdleCause.class);
    private final Map<IdleCause, List<Spell>> spells = new EnumMap<>(IdleCause.class);

    public IdleTime(RunLog log) {
        this.runNanos = log.nanos();
        this.lanes = new Lanes(log);
        Lull.forEach(log, this::explain);
    }

    private void explain(Lull lull) {
        int left = lull.idleWorkers();
        int inLane = lull.heldWalks();
        Optional<ChunkStatus> onLane = lull.oldestRunning(lanes::carries);
        for (LoggedStep held : lull.held()) {
            if (lanes.isFullFor(held, lull)) {
                left -= charge(lull, LANE, 1, onLane);
                inLane++;
            } else {
                left -= charge(lull, RESERVED_AREA, 1, lull.inTheWayOf(held));
            }
        }
        Optional<ChunkStatus> inWalk =
                lull.oldestRunning(step -> step.insideWalk).or(() -> onLane);
        Optional<ChunkStatus> onServer = lull.oldestRunning(step -> step.onServerThread);
        left -= charge(lull, LANE, Math.min(left, lull.heldWalks()), inWalk);
        left -= charge(lull, SERVER_THREAD, Math.min(left, lull.waitingForServer()), onServer);
        left -= charge(
                lull, NEIGHBOURS_STEP, Math.min(left, lull.waitingForNeighbour()), lull.oldestRunning(step -> true));

        int work = lull.running().size()
                + lull.held().size()
                + lull.heldWalks()
                + lull.waitingForServer()
                + lull.waitingForNeighbour();
        if (2 * inLane > work) {
            charge(lull, LANE, left, inWalk);
        } else if (2 * lull.waitingForServer() > work) {
            charge(lull, SERVER_THREAD, left, onServer);
        } else {
            charge(lull, TOO_FEW_REQUESTS, left, Optional.empty());
        }
    }

    /** Returns {@code workers}. */
    private int charge(Lull lull, IdleCause cause, int workers, Optional<ChunkStatus> step) {
        if (workers > 0) {
            long idle = workers * (lull.end() - lull.start());
            nanos.merge(cause, idle, Long::sum);
            step.ifPresent(status -> nanosByStep
                    .computeIfAbsent(cause, unused -> new EnumMap<>(ChunkStatus.class))
                    .merge(status, idle, Long::sum));
            List<Spell> own = spells.computeIfAbsent(cause, unused -> new ArrayList<>());
            boolean goesOn = !own.isEmpty() && own.get(own.size() - 1).end >= lull.start();
            own.add(new Spell(goesOn ? own.remove(own.size() - 1).start : lull.start(), lull.end()));
        }
        return workers;
    }

    List<Spell> spellsOf(IdleCause cause) {
        return spells.getOrDefault(cause, List.of());
    }

    /** In the order of the causes, each as a mean number of workers. */
    public List<SimulatedRun.Idle> byCause() {
        return Arrays.stream(IdleCause.values())
                .map(cause -> {
                    Map<ChunkStatus, Long> steps = nanosByStep.get(cause);
                    return new SimulatedRun.Idle(
                            cause,
                            (double) nanos.getOrDefault(cause, 0L) / Math.max(1, runNanos),
                            steps == null
                                    ? null
                                    : LoggedStep.nameOf(Collections.max(steps.entrySet(), Map.Entry.comparingByValue())
                                            .getKey()));
                })
                .toList();
    }
}
