package chunklab.level;

import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.byo.SmallPyramids;
import chunklab.check.Workload;
import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkView;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Plays random actions on a level beside a simple model of it, and notes each promise that is broken. */
final class ModelRun implements LevelListener {
    enum Verb {
        MOVE,
        LEAVE,
        EDIT,
        SPAWN,
        TICK,
        HURRIED_TICK,
        WAIT,
        FLUSH,
        RESTART,
        FLUSH_AND_POWER_CUT,
        FILL_OR_FREE_DISK,
        TOGGLE_NO_SAVE
    }

    record Action(Verb verb, ChunkPos chunk, int number) {}

    record Script(
            Scheduler.Factory scheduler, WriteMode writes, SaveGuard guard, Workload timing, List<Action> actions) {}

    enum Promise {
        NO_LOST_EDIT,
        CLAIMS,
        CEILING,
        GENERATED_ONCE,
        SAVE_LIMITS,
        NO_WAITING,
        NOTHING_LEFT
    }

    private static final Pyramids PYRAMIDS = SmallPyramids.PYRAMIDS;

    final Map<Promise, String> broken = new EnumMap<>(Promise.class);

    private final Script script;
    private final LongSupplier delays;
    private final Map<List<Integer>, BlockState> blocks = new LinkedHashMap<>();
    private final Map<ChunkPos, List<CompoundTag>> entities = new LinkedHashMap<>();
    private final Map<ChunkPos, Integer> lowestTicketEver = new HashMap<>();
    private final Set<String> generated = new HashSet<>();
    private final Set<ChunkPos> finished = new HashSet<>();
    private final Set<ChunkPos> midStep = new HashSet<>();
    private final Map<ChunkPos, Long> lastSaveNanos = new HashMap<>();
    private VirtualThreads threads;
    private SimulatedDisk disk;
    private Level level;
    private boolean diskFull;
    private boolean noSave;
    private int eagerSavesThisTick;

    ModelRun(Script script) throws IOException {
        this.script = script;
        this.delays = script.timing().delayNanos();
        boot(DiskState.EMPTY);
        try {
            for (Action action : script.actions()) {
                perform(action);
            }
            windDown();
            open();
            compareWithModel();
        } finally {
            threads.close();
        }
    }

    private void boot(DiskState state) {
        VirtualThreads own =
                new VirtualThreads(script.timing().workers(), script.timing().delayNanos());
        threads = own;
        disk = new SimulatedDisk(state).watchedBy(operation -> {
            expect(!own.onServerThread(), Promise.NO_WAITING, "the server thread did " + operation);
            own.spend(delays.getAsLong());
            return diskFull ? Fault.DISK_FULL : Fault.NONE;
        });
        open();
    }

    private void open() {
        noSave = false;
        lastSaveNanos.clear();
        level = Level.open(
                Rig.FOLDER,
                LevelOptions.of(region -> {
                            midStep.add(region.centre());
                            threads.spend(10 * delays.getAsLong());
                            midStep.remove(region.centre());
                        })
                        .pyramids(PYRAMIDS)
                        .scheduler(script.scheduler())
                        .guard(script.guard())
                        .threads(threads)
                        .listener(this)
                        .storage(StorageOptions.defaults().with(disk).with(script.writes())));
    }

    private void perform(Action action) throws IOException {
        ChunkPos chunk = action.chunk();
        int number = action.number();
        switch (action.verb()) {
            case MOVE -> {
                lowestTicketEver.merge(chunk, ChunkLevel.ENTITY_TICKING - number % 2, Math::min);
                withoutWaiting(() -> level.movePlayer("player " + number / 2 % 2, chunk, number % 2));
            }
            case LEAVE -> withoutWaiting(() -> level.removePlayer("player " + number % 2));
            case EDIT -> {
                lowestTicketEver.merge(chunk, ChunkLevel.FULL, Math::min);
                List<Integer> at = List.of(chunk.x() * 16, number % 3, chunk.z() * 16);
                BlockState state = BlockState.of(number % 4 == 0 ? "minecraft:bell" : "test:block_" + number);
                BlockState old = level.setBlock(at.get(0), at.get(1), at.get(2), state);
                expect(
                        old.equals(Objects.requireNonNullElse(blocks.put(at, state), BlockState.AIR)),
                        Promise.NO_LOST_EDIT,
                        "found " + old + " at " + at);
            }
            case SPAWN -> {
                lowestTicketEver.merge(chunk, ChunkLevel.FULL, Math::min);
                List<CompoundTag> here = entities.computeIfAbsent(chunk, unused -> new ArrayList<>());
                if (number % 3 == 0 && !here.isEmpty()) {
                    level.removeEntity(chunk, here.remove(0));
                } else {
                    here.add(new CompoundTag().putInt("number", number));
                    level.addEntity(chunk, here.get(here.size() - 1));
                }
            }
            case TICK ->
                IntStream.rangeClosed(0, number % 4).forEach(unused -> tick(Integer.MAX_VALUE, number % 3 * 25));
            case HURRIED_TICK -> tick(number, 0);
            case WAIT -> level.idle(Duration.ofMillis(number * 200L));
            case FLUSH -> {
                Throwable failure = catchThrowable(level::flush);
                expect(
                        failure == null || (diskFull && failure instanceof IOException),
                        Promise.NO_LOST_EDIT,
                        "a flush threw " + failure);
            }
            case RESTART -> {
                diskFull = false;
                level.close();
                open();
            }
            case FLUSH_AND_POWER_CUT -> cutPower(number);
            case FILL_OR_FREE_DISK -> diskFull = !diskFull;
            case TOGGLE_NO_SAVE -> {
                noSave = !noSave;
                level.setNoSave(noSave);
            }
        }
    }

    private void cutPower(int seed) throws IOException {
        Set<ChunkPos> flushed = Set.copyOf(finished);
        // A flush that returns has saved everything, full disk or not.
        boolean refused = diskFull && catchThrowable(level::flush) != null;
        if (refused || !diskFull) {
            diskFull = false;
            level.flush();
        }
        // The game's unsynced writes promise nothing about what is in flight, so there the cut loses all of it.
        DiskState left = script.writes() == WriteMode.UNSYNCED
                ? disk.state().durablePart()
                : disk.state().afterPowerCut(new Random(seed));
        threads.close();
        generated.clear();
        finished.retainAll(flushed);
        diskFull = false;
        boot(left);
    }

    private void tick(int budget, int idleMillis) {
        eagerSavesThisTick = 0;
        AtomicInteger left = new AtomicInteger(budget);
        withoutWaiting(() -> level.tick(() -> left.getAndDecrement() > 0));
        expect(
                eagerSavesThisTick <= Math.min(20, budget),
                Promise.SAVE_LIMITS,
                eagerSavesThisTick + " eager saves in a tick");
        expect(level.stats().playerTicketsInFlight() <= 4, Promise.SAVE_LIMITS, "past the throttle: " + level.stats());
        level.idle(Duration.ofMillis(idleMillis));
    }

    private void withoutWaiting(Runnable call) {
        long waits = threads.serverWaits();
        call.run();
        expect(threads.serverWaits() == waits, Promise.NO_WAITING, "the server thread waited");
    }

    /** With no ticket left, ticks alone must empty the level. */
    private void windDown() throws IOException {
        diskFull = false;
        noSave = false;
        level.setNoSave(false);
        List.of("player 0", "player 1").forEach(level::removePlayer);
        IntStream.range(0, 8).forEach(unused -> tick(Integer.MAX_VALUE, 6000));
        expect(
                level.stats().equals(new LevelStats(0, 0, 0, 0, 0, 0, 0)),
                Promise.NOTHING_LEFT,
                "left over: " + level.stats());
        level.close();
        expect(disk.openFiles() == 0, Promise.NOTHING_LEFT, disk.openFiles() + " files are open");
    }

    private void compareWithModel() throws IOException {
        for (Map.Entry<List<Integer>, BlockState> edit : blocks.entrySet()) {
            List<Integer> at = edit.getKey();
            boolean hasPoint = level.getPointsOfInterest(ChunkPos.ofBlock(at.get(0), at.get(2))).stream()
                    .anyMatch(point -> point.y() == at.get(1));
            expect(
                    hasPoint == edit.getValue().name().equals("minecraft:bell"),
                    Promise.NO_LOST_EDIT,
                    "wrong point of interest for " + edit);
            expect(
                    level.getBlock(at.get(0), at.get(1), at.get(2)).equals(edit.getValue()),
                    Promise.NO_LOST_EDIT,
                    "lost " + edit);
        }
        for (Map.Entry<ChunkPos, List<CompoundTag>> herd : entities.entrySet()) {
            expect(level.getEntities(herd.getKey()).equals(herd.getValue()), Promise.NO_LOST_EDIT, "lost " + herd);
        }
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        ChunkStatus ceiling = PYRAMIDS.levels()
                .ceiling(lowestTicketEver.entrySet().stream()
                        .mapToInt(ticket -> ticket.getValue() + ticket.getKey().distanceTo(chunk))
                        .min()
                        .orElseThrow());
        String name = step.status() + " of " + chunk;
        expect(ceiling != null && ceiling.isOrAfter(step.status()), Promise.CEILING, name + " is above " + ceiling);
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
        expectUnclaimed(chunk.pos(), "saved");
        Long last = lastSaveNanos.put(chunk.pos(), threads.nanoTime());
        if (moment == SaveMoment.EAGER) {
            eagerSavesThisTick++;
            expect(
                    last == null || threads.nanoTime() - last >= 10_000_000_000L,
                    Promise.SAVE_LIMITS,
                    chunk.pos() + " was saved again too soon");
            expect(
                    !noSave
                            && chunk.status() == ChunkStatus.FULL
                            && level.stats().chunkWritesInFlight() <= 128,
                    Promise.SAVE_LIMITS,
                    "a wrong eager save");
        }
    }

    @Override
    public void onUnload(ChunkPos chunk) {
        expectUnclaimed(chunk, "unloaded");
        lastSaveNanos.remove(chunk);
    }

    private void expectUnclaimed(ChunkPos chunk, String what) {
        expect(
                level.stateOf(chunk).orElseThrow().claims() == 0 && !midStep.contains(chunk),
                Promise.CLAIMS,
                chunk + " was " + what + " while claimed");
    }

    @Override
    public void onFailure(Failure failure) {
        expect(failure.toString().contains("No space"), Promise.NO_LOST_EDIT, failure.toString());
    }

    private void expect(boolean holds, Promise promise, String otherwise) {
        if (!holds) {
            broken.putIfAbsent(promise, otherwise);
        }
    }
}
