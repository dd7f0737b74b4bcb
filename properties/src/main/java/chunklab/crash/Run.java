package chunklab.crash;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.region.Payload;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;

/** One process running a script to its end, with a record of every moment at which it could have crashed instead. */
final class Run implements SimulatedDisk.Watcher {
    /**
     * @param cause what has just happened, as a disk operation or in words
     * @param killable false inside a DSYNC write
     */
    record Moment(World world, Object cause, Fault fault, boolean killable) {
        World after(Scenario.Crash crash, int variant) {
            return switch (crash == Scenario.Crash.KILL && !killable ? Scenario.Crash.POWER_CUT : crash) {
                case KILL -> world;
                case POWER_CUT -> {
                    List<DiskState> states = world.disk().afterPowerCuts();
                    yield world.with(states.get(variant % states.size()));
                }
                case RANDOM_POWER_CUT -> world.with(world.disk().afterPowerCut(new Random(variant)));
            };
        }
    }

    private static final ChunkPos ELSEWHERE = new ChunkPos(32, 0);

    record Submitted(Value value) {}

    record Acknowledged(Value value) {}

    final List<Moment> moments = new ArrayList<>();

    /** The calls that could change the disk, which is what a script's {@code faultAt} counts. */
    final List<DiskOperation.Kind> calls = new ArrayList<>();

    /** The first moment after the last operation was submitted. Those before it belong to a shorter script too. */
    int firstOwnMoment;

    /** The moment at which the fault struck, or -1. */
    int faultMoment = -1;

    /** Whether the script's {@code overlapAt} came while the first commit was still going. */
    boolean overlapped;

    private final Scenario.Script script;
    private final Subject.Store store;
    private final boolean acknowledgedByFlush;
    private final List<Value> unflushed = new ArrayList<>();
    private World world;
    private int callsToOverlap;

    Run(Subject subject, World start, Scenario.Script script) {
        this.script = script;
        this.world = start;
        this.callsToOverlap = Math.abs(script.overlapAt());
        this.acknowledgedByFlush = subject.mode() == WriteMode.UNSYNCED;
        this.store = subject.starter()
                .apply(Subject.options(subject.mode(), new SimulatedDisk(start.disk()).watchedBy(this)));
        writeElsewhereIf(script.overlapAt() < 0);
        for (Scenario.Operation operation : script.operations()) {
            firstOwnMoment = moments.size();
            submit(operation);
            writeElsewhereIf(script.overlapAt() > 0 && calls.isEmpty());
            if (operation.then() != Scenario.Then.QUEUE) {
                store.runUntilIdle();
            }
            if (operation.then() == Scenario.Then.FLUSH) {
                flush();
            }
        }
        store.runUntilIdle();
    }

    Moment moment(int number) {
        return moments.get(number % moments.size());
    }

    /** Of two regions, the store itself commits the one that was submitted first, and leaves the other to a helper. */
    private void writeElsewhereIf(boolean now) {
        if (now) {
            var unused =
                    store.write(ELSEWHERE, Optional.of(new Value(Value.PROBE, 1, Value.Size.SMALL).payload(false)));
        }
    }

    private void submit(Scenario.Operation operation) {
        if (operation.action() == Scenario.Action.RECOMPRESS) {
            world = new World(world.disk(), world.promises(), !world.lz4());
            record("the compression setting changes");
            return;
        }
        Value.Size size = operation.action() == Scenario.Action.DELETE
                ? Value.Size.ABSENT
                : Value.Size.valueOf(operation.action().name());
        Value value = new Value(
                operation.chunk(),
                world.promises().get(operation.chunk()).latest().version() + 1,
                size);
        record(new Submitted(value));
        Optional<Payload> payload =
                size == Value.Size.ABSENT ? Optional.empty() : Optional.of(value.payload(world.lz4()));
        Futures.whenDone(store.write(Value.CHUNKS.get(value.chunk()), payload), failure -> {
            if (failure == null && acknowledgedByFlush) {
                unflushed.add(value);
            } else if (failure == null) {
                acknowledge(value);
            }
        });
    }

    private void flush() {
        Futures.whenDone(store.flush(), failure -> {
            if (failure == null) {
                unflushed.forEach(this::acknowledge);
            }
            unflushed.clear();
        });
        store.runUntilIdle();
    }

    private void acknowledge(Value value) {
        record(new Acknowledged(value));
    }

    static List<Promise> promisesAfter(Object cause, List<Promise> before) {
        if (cause instanceof Submitted submitted) {
            return changed(before, submitted.value(), Promise::submit);
        }
        return cause instanceof Acknowledged acknowledged
                ? changed(before, acknowledged.value(), Promise::acknowledge)
                : before;
    }

    private static List<Promise> changed(
            List<Promise> before, Value value, BiFunction<Promise, Value, Promise> change) {
        List<Promise> promises = new ArrayList<>(before);
        promises.set(value.chunk(), change.apply(promises.get(value.chunk()), value));
        return promises;
    }

    private void record(Object cause) {
        world = new World(world.disk(), promisesAfter(cause, world.promises()), world.lz4());
        moments.add(new Moment(world, cause, Fault.NONE, true));
    }

    @Override
    public Fault before(DiskOperation operation) {
        if (!operation.kind().changesTheDisk()) {
            return Fault.NONE;
        }
        if (--callsToOverlap == 0) {
            int before = calls.size();
            store.runUntilIdle();
            overlapped = calls.size() > before;
        }
        calls.add(operation.kind());
        if (script.fault() == Fault.NONE
                || faultMoment >= 0
                || calls.size() <= script.faultAt()
                || !script.fault().canStrike(operation.kind())) {
            return Fault.NONE;
        }
        faultMoment = moments.size();
        return script.fault();
    }

    @Override
    public void after(DiskOperation operation, Fault fault, DiskState state, boolean midway) {
        if (operation.kind().changesTheDisk()) {
            world = world.with(state);
            moments.add(new Moment(world, operation, fault, !midway));
        }
    }
}
