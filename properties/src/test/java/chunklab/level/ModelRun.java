package chunklab.level;

import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.chunk.BlockState;
import chunklab.grid.ChunkPos;
import chunklab.harness.Tried;
import chunklab.level.Edits.Slot;
import chunklab.level.Referee.Promise;
import chunklab.level.Referee.Ticket;
import chunklab.level.Script.Action;
import chunklab.level.Script.Situation;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import chunklab.ticket.TicketType;
import chunklab.worlds.survey.RecordJudge;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;

/** Plays a script on a level and on a simple model of it. Every run ends with a power cut, and a look at what is left. */
final class ModelRun {
    private static final BlockState BELL = BlockState.of("minecraft:bell");

    /** The disk and the model at the instant that the power went. */
    private record Cut(DiskState disk, Edits edits, Set<ChunkPos> flushedChunks, int seed) {}

    final Script script;
    final Referee referee = new Referee(this);
    Edits edits = new Edits();
    VirtualCores threads;
    Level level;
    boolean noSave;

    private final LongSupplier delays;
    private Troubles troubles;
    private Set<ChunkPos> flushedChunks = Set.of();
    private @Nullable Cut cut;

    ModelRun(Script script) throws IOException {
        this.script = script;
        this.delays = script.timing().delayNanos();
        boot(DiskState.EMPTY);
        try {
            for (Action action : script.actions()) {
                perform(action);
                recoverFromAnyCut();
            }
            windDown();
            cutPower(troubles.simulated.state(), script.actions().size());
            recoverFromAnyCut();
        } finally {
            threads.close();
        }
    }

    private void boot(DiskState state) {
        VirtualCores own =
                new VirtualCores(script.timing().workers(), script.timing().delayNanos());
        threads = own;
        troubles = new Troubles(state, script.forgetful(), operation -> {
            // Saved data is read by the thread that asks for it.
            if (own.onServerThread()) {
                referee.expect(
                        operation.path().toString().endsWith(".dat"),
                        Promise.NO_WAITING,
                        "the server thread did " + operation);
            }
            own.spend(delays.getAsLong());
        });
        open();
    }

    private void open() {
        noSave = false;
        referee.lastSaveNanos.clear();
        referee.tickets.clear();
        level = Level.open(
                Rig.FOLDER,
                LevelOptions.of(region -> {
                            referee.midStep.add(region.centre());
                            threads.spend(10 * delays.getAsLong());
                            referee.midStep.remove(region.centre());
                        })
                        .pyramids(script.site().pyramids())
                        .scheduler(referee.watching(script.site().scheduler()))
                        .guard(script.guard())
                        .threads(threads)
                        .listener(referee)
                        .storage(StorageOptions.defaults().with(troubles.disk).with(script.writes())));
    }

    private void perform(Action action) throws IOException {
        ChunkPos chunk = script.site().at(action.chunk());
        int number = action.number();
        switch (action.verb()) {
            case MOVE -> {
                String player = "player " + number / 2 % 2;
                referee.tickets.put(player, new Ticket(chunk, ChunkLevel.ENTITY_TICKING - number % 2));
                withoutWaiting(() -> level.movePlayer(player, chunk, number % 2));
            }
            case LEAVE -> leave("player " + number % 2);
            case EDIT -> edit(chunk, number % 3, number % 4 == 0 ? BELL : BlockState.of("test:block_" + number));
            case EDIT_AND_KEEP -> {
                Ticket ticket = new Ticket(chunk, ChunkLevel.FULL);
                referee.tickets.put(ticket, ticket);
                level.addTicket(TicketType.FORCED, chunk, ticket.level());
                edit(chunk, number % 3, BlockState.of("test:kept_" + number));
            }
            case SPAWN -> spawn(chunk, number);
            case PUT_DATA -> {
                Edits.Datum datum = new Edits.Datum(chunk);
                CompoundTag value = new CompoundTag().putInt("number", number);
                edits.set(datum, Optional.of(value));
                level.savedData().put(datum.id(), value);
            }
            case TICK ->
                IntStream.rangeClosed(0, number % 4).forEach(unused -> tick(Integer.MAX_VALUE, number % 3 * 25));
            case HURRIED_TICK -> tick(number, 0);
            case WAIT -> level.idle(Duration.ofMillis(number * 200L));
            case SAVE -> {
                referee.lastSaveNanos.clear();
                withoutWaiting(level::save);
            }
            case FLUSH -> saves(level::flush);
            case RESTART -> restart(number);
            case TOGGLE_NO_SAVE -> {
                noSave = !noSave;
                level.setNoSave(noSave);
            }
            case FILL_DISK -> troubles.failAlways(Fault.DISK_FULL);
            case BREAK_SYNCS -> troubles.failAlways(Fault.SYNC_FAILS);
            case MEND_DISK -> troubles.failAlways(Fault.NONE);
            case FAIL_ONE_WRITE -> troubles.failOnce(Fault.DISK_FULL, number);
            case FAIL_ONE_SYNC -> troubles.failOnce(Fault.SYNC_FAILS, number % 12);
            case CUT_POWER -> cutPower(troubles.simulated.state(), number);
            case CUT_POWER_LATER -> troubles.cutPower(number, state -> cutPower(state, number));
        }
    }

    private void leave(String player) {
        referee.tickets.remove(player);
        withoutWaiting(() -> level.removePlayer(player));
    }

    private void request(ChunkPos chunk) {
        referee.tickets.put(chunk, new Ticket(chunk, ChunkLevel.FULL));
    }

    private void edit(ChunkPos chunk, int y, BlockState state) throws IOException {
        Slot block = new Edits.Block(chunk, y);
        Object expected = edits.valueOf(block);
        edits.set(block, state);
        if (expected.equals(BELL) != state.equals(BELL)) {
            edits.set(new Edits.Point(chunk, y), state.equals(BELL));
        }
        request(chunk);
        BlockState old = level.setBlock(chunk.x() * 16, y, chunk.z() * 16, state);
        referee.expect(old.equals(expected), Promise.NO_LOST_EDIT, block + " was " + old + ", not " + expected);
    }

    private void spawn(ChunkPos chunk, int number) throws IOException {
        Slot herd = new Edits.Herd(chunk);
        List<Object> entities = new ArrayList<>((List<?>) edits.valueOf(herd));
        request(chunk);
        if (number % 3 == 0 && !entities.isEmpty()) {
            CompoundTag oldest = (CompoundTag) entities.remove(0);
            edits.set(herd, entities);
            level.removeEntity(chunk, oldest);
        } else {
            CompoundTag entity = new CompoundTag().putInt("number", number);
            entities.add(entity);
            edits.set(herd, entities);
            level.addEntity(chunk, entity);
        }
    }

    /** A flush or a close may throw only if a fault has struck. If it returns, everything is durable, fault or not. */
    private boolean saves(ThrowingCallable flushOrClose) {
        Set<ChunkPos> finished = Set.copyOf(referee.finished);
        Throwable failure = catchThrowable(flushOrClose);
        referee.expect(
                failure == null || (troubles.struck && failure instanceof IOException),
                Promise.NO_LOST_EDIT,
                "a flush threw " + failure);
        Tried.reach(Situation.A_FLUSH_THAT_FAILS, failure != null);
        troubles.struck = false;
        if (failure == null) {
            edits.onFlushed();
            flushedChunks = finished;
        }
        return failure == null;
    }

    private void restart(int seed) {
        referee.tickets.clear();
        if (saves(level::close)) {
            Tried.reach(Situation.A_RESTART, true);
            open();
        } else {
            cutPower(troubles.simulated.state(), seed);
        }
    }

    private void cutPower(DiskState state, int seed) {
        if (cut == null) {
            cut = new Cut(state, edits.copy(), flushedChunks, seed);
        }
    }

    /** Each thing must read as it was at the last flush, or as it has been since. Whichever it is then stays. */
    private void recoverFromAnyCut() throws IOException {
        if (cut == null) {
            return;
        }
        referee.powerIsOff = true;
        threads.close();
        referee.powerIsOff = false;
        Edits before = cut.edits();
        boolean unsynced = script.writes() == WriteMode.UNSYNCED;
        DiskState left = cut.disk().afterPowerCut(new Random(cut.seed()));
        referee.generated.clear();
        referee.finished.retainAll(cut.flushedChunks());
        referee.finished.removeIf(chunk -> unsynced && before.isTouched(chunk));
        cut = null;
        edits = new Edits();
        boot(unsynced ? withoutDamagedChunks(left) : left);
        for (Slot slot : before.slots()) {
            request(slot.chunk());
            Object found = slot.read(level);
            Tried.reach(
                    Situation.A_POWER_CUT_WITH_EDITS_UNFLUSHED,
                    before.valuesSinceFlush(slot).size() > 1);
            // Unsynced writes promise nothing about a chunk from when it is written to until it is flushed.
            boolean atRisk = unsynced && before.isTouched(slot.chunk()) && !(slot instanceof Edits.Datum);
            referee.expect(
                    atRisk || before.valuesSinceFlush(slot).contains(found),
                    Promise.NO_LOST_EDIT,
                    "after a power cut " + slot + " is " + found + ", not one of " + before.valuesSinceFlush(slot));
            edits.set(slot, found);
        }
        saves(level::flush);
    }

    /** What an operator would have to do, before a full disk keeps the level from putting the damage aside. */
    private static DiskState withoutDamagedChunks(DiskState state) throws IOException {
        SimulatedDisk disk = new SimulatedDisk(state);
        for (Path path : state.files()) {
            if (path.toString().endsWith(".mca")) {
                try (RegionFile file =
                        RegionFile.open(path, StorageOptions.defaults().with(disk))) {
                    Map<ChunkPos, Optional<Payload>> deletes = new LinkedHashMap<>();
                    file.chunks().stream()
                            .filter(chunk -> catchThrowable(
                                            () -> RecordJudge.ofFileAlone(path).read(file, chunk))
                                    != null)
                            .forEach(chunk -> deletes.put(chunk, Optional.empty()));
                    file.commit(deletes);
                }
            }
        }
        return disk.state();
    }

    private void tick(int budget, int idleMillis) {
        referee.eagerSavesThisTick = 0;
        referee.tickets.keySet().removeIf(ChunkPos.class::isInstance);
        AtomicInteger left = new AtomicInteger(budget);
        withoutWaiting(() -> level.tick(() -> left.getAndDecrement() > 0));
        referee.expect(
                referee.eagerSavesThisTick <= Math.min(20, budget),
                Promise.SAVE_LIMITS,
                referee.eagerSavesThisTick + " eager saves in a tick");
        referee.expect(
                level.stats().playerTicketsInFlight() <= 4, Promise.SAVE_LIMITS, "past the throttle: " + level.stats());
        level.idle(Duration.ofMillis(idleMillis));
    }

    private void withoutWaiting(Runnable call) {
        long waits = threads.serverWaits();
        call.run();
        referee.expect(threads.serverWaits() == waits, Promise.NO_WAITING, "the server thread waited");
    }

    /** With no ticket left and a sound disk, ticks alone must empty the level, and a second flush cannot fail. */
    private void windDown() {
        troubles.failAlways(Fault.NONE);
        troubles.cutPower(-1, state -> {});
        noSave = false;
        level.setNoSave(false);
        List.of("player 0", "player 1").forEach(this::leave);
        for (Object holder : List.copyOf(referee.tickets.keySet())) {
            if (holder instanceof Ticket kept) {
                referee.tickets.remove(kept);
                level.removeTicket(TicketType.FORCED, kept.chunk(), kept.level());
            }
        }
        IntStream.range(0, 8).forEach(unused -> tick(Integer.MAX_VALUE, 6000));
        referee.expect(
                level.stats().equals(new LevelStats(0, 0, 0, 0, 0, 0, 0)),
                Promise.NOTHING_LEFT,
                "left over: " + level.stats());
        saves(level::flush);
        saves(level::close);
        referee.expect(troubles.simulated.openFiles() == 0, Promise.NOTHING_LEFT, "files are open");
    }
}
