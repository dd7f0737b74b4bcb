package chunklab.level;

import chunklab.check.WatchedScheduler;
import chunklab.chunk.ChunkView;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.harness.Tried;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Venue;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Watches the steps, saves and unloads of a {@link ModelRun}, and notes each promise that is broken. */
final class Referee implements LevelListener {
    enum Promise {
        NO_LOST_EDIT,
        CLAIMS,
        CEILING,
        GENERATED_ONCE,
        SAVE_LIMITS,
        NO_WAITING,
        NOTHING_LEFT
    }

    record Ticket(ChunkPos chunk, int level) {}

    final Map<Promise, String> broken = new EnumMap<>(Promise.class);

    /** The tickets of this moment, by who holds them. A player's view counts as one, at its centre. */
    final Map<Object, Ticket> tickets = new HashMap<>();

    final Set<String> generated = new HashSet<>();
    final Set<ChunkPos> finished = new HashSet<>();
    final Set<ChunkPos> midStep = new HashSet<>();
    final Map<ChunkPos, Long> lastSaveNanos = new HashMap<>();
    int eagerSavesThisTick;

    /** While a dead level's workers are run to their end. Its server thread is gone, so they never hear of withdrawn tickets. */
    boolean powerIsOff;

    private final ModelRun run;

    Referee(ModelRun run) {
        this.run = run;
    }

    void expect(boolean holds, Promise promise, String otherwise) {
        if (!holds) {
            broken.putIfAbsent(promise, otherwise);
        }
    }

    /** A step that has been handed to the scheduler runs whatever comes, so that is the moment to judge it. */
    Scheduler.Factory watching(Scheduler.Factory factory) {
        return new WatchedScheduler(factory, (chunk, walk) -> walk, step -> {
            expectWithinCeiling(step.chunk().pos(), step.step().status());
            return step;
        });
    }

    private void expectWithinCeiling(ChunkPos chunk, ChunkStatus status) {
        ChunkStatus ceiling = run.script
                .site()
                .pyramids()
                .levels()
                .ceiling(tickets.values().stream()
                        .mapToInt(ticket -> ticket.level() + ticket.chunk().distanceTo(chunk))
                        .min()
                        .orElse(Integer.MAX_VALUE));
        expect(
                powerIsOff || (ceiling != null && ceiling.isOrAfter(status)),
                Promise.CEILING,
                status + " of " + chunk + " is above " + ceiling);
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        if (step.venue() == Venue.LOAD_PATH || step.venue() == Venue.NOWHERE) {
            expectWithinCeiling(chunk, step.status());
        }
        String name = step.status() + " of " + chunk;
        expect(
                !generating || (!finished.contains(chunk) && generated.add(name)),
                Promise.GENERATED_ONCE,
                name + " was generated again");
        if (step.status() == ChunkStatus.FULL) {
            finished.add(chunk);
        }
    }

    @Override
    public void onSave(ChunkView chunk, SaveMoment moment) {
        run.edits.touch(chunk.pos());
        expectUnclaimed(chunk.pos(), "saved");
        long now = run.threads.nanoTime();
        Long last = lastSaveNanos.put(chunk.pos(), now);
        if (moment == SaveMoment.EAGER) {
            Tried.reach(Script.Situation.AN_EAGER_SAVE, true);
            eagerSavesThisTick++;
            expect(
                    last == null || now - last >= 10_000_000_000L,
                    Promise.SAVE_LIMITS,
                    chunk.pos() + " was saved again too soon");
            expect(
                    !run.noSave
                            && chunk.status() == ChunkStatus.FULL
                            && run.level.stats().chunkWritesInFlight() <= 128,
                    Promise.SAVE_LIMITS,
                    "a wrong eager save");
        }
    }

    @Override
    public void onUnload(ChunkPos chunk) {
        expectUnclaimed(chunk, "unloaded");
        Tried.reach(
                Script.Situation.AN_EDITED_CHUNK_THAT_IS_UNLOADED,
                finished.contains(chunk)
                        && run.edits.slots().stream()
                                .anyMatch(slot -> slot.chunk().equals(chunk)));
        lastSaveNanos.remove(chunk);
    }

    private void expectUnclaimed(ChunkPos chunk, String what) {
        expect(
                run.level.stateOf(chunk).orElseThrow().claims() == 0 && !midStep.contains(chunk),
                Promise.CLAIMS,
                chunk + " was " + what + " while claimed");
    }

    @Override
    public void onFailure(Failure failure) {
        expect(
                failure.operation() == Failure.Operation.WRITE
                        && failure.toString().matches(".*(No space|Input/output error).*"),
                Promise.NO_LOST_EDIT,
                failure.toString());
    }
}
