package chunklab.idle;

import chunklab.pyramid.ChunkStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A stretch of a run in which some workers are idle, and nothing changes.
 *
 * @param running oldest first, on any thread
 * @param held the oldest of the steps that are ready and have not started: one for each idle worker at most
 */
record Lull(
        long start,
        long end,
        int idleWorkers,
        List<LoggedStep> running,
        List<LoggedStep> held,
        int heldWalks,
        int waitingForServer,
        int waitingForNeighbour) {

    static void forEach(RunLog log, Consumer<Lull> action) {
        Underway running = new Underway(log.steps, step -> step.start, step -> step.end);
        Underway held = new Underway(log.steps, step -> step.ready, step -> step.start);
        int heldWalks = 0;
        int forServer = 0;
        int forNeighbour = 0;
        for (int index = 0; index + 1 < log.ticks.size(); index++) {
            RunLog.Tick tick = log.ticks.get(index);
            heldWalks += tick.heldWalks;
            forServer += tick.waitingForServer;
            forNeighbour += tick.waitingForNeighbour;
            List<LoggedStep> steps = List.copyOf(running.at(tick.time));
            int idle = log.workers()
                    - (int) steps.stream().filter(step -> step.worker >= 0).count();
            if (idle > 0) {
                List<LoggedStep> oldest =
                        held.at(tick.time).stream().limit(idle).toList();
                long end = log.ticks.get(index + 1).time;
                action.accept(new Lull(tick.time, end, idle, steps, oldest, heldWalks, forServer, forNeighbour));
            }
        }
    }

    /** The first step that has a chunk which this held one needs: a running one, or one that has been held for longer. */
    Optional<ChunkStatus> inTheWayOf(LoggedStep step) {
        return Stream.concat(running.stream(), held.stream().takeWhile(other -> other != step))
                .filter(step::sharesAChunkWith)
                .findFirst()
                .map(LoggedStep::status);
    }

    Optional<ChunkStatus> oldestRunning(Predicate<LoggedStep> which) {
        return running.stream().filter(which).findFirst().map(LoggedStep::status);
    }
}
