package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.byo.SmallPyramids;
import chunklab.chunk.BlockState;
import chunklab.exec.Threads;
import chunklab.generation.ChunkGenerator;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DroppingThreads;
import chunklab.sim.SimulatedDisk;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a caller's own code throws, each call ends. A wait that could not is an error on these threads. */
class NoHangTest {
    private static final BlockState GOLD = BlockState.of("minecraft:gold_block");

    private static LevelListener throwingIn(String method, Throwable bug) {
        return (LevelListener) Proxy.newProxyInstance(
                LevelListener.class.getClassLoader(), new Class<?>[] {LevelListener.class}, (self, called, values) -> {
                    if (called.getName().equals(method)) {
                        throw bug;
                    }
                    return null;
                });
    }

    private static LevelOptions on(SimulatedDisk disk, Threads threads) {
        return LevelOptions.of(ChunkGenerator.VOID)
                .pyramids(SmallPyramids.PYRAMIDS)
                .threads(threads)
                .storage(StorageOptions.defaults().with(disk));
    }

    private static void assertGoldIsSaved(SimulatedDisk disk) throws IOException {
        assertThat(disk.openFiles()).isZero();
        SimulatedDisk afterPowerCut = new SimulatedDisk(disk.state().durablePart());
        try (Level level = Level.open(Rig.FOLDER, on(afterPowerCut, new DroppingThreads()))) {
            assertThat(level.getBlock(0, 0, 0)).isEqualTo(GOLD);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"onFullStatusChange", "onSave", "onUnload", "onFailure", "onWarning"})
    void aListenerThatThrowsStopsNoSaveAndItsExceptionComesOutOnce(String method) throws IOException {
        for (Throwable bug : List.of(new IllegalStateException("a bug"), new AssertionError("a bug"))) {
            try (Rig rig = new Rig(options -> options.listener(throwingIn(method, bug)))) {
                rig.generator = region -> region.setBlock(0, 0, 0, BlockState.AIR);
                rig.level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.ENTITY_TICKING);
                rig.level.setBlock(0, 0, 0, GOLD);
                rig.fail("region", Fault.DISK_FULL);
                List<Throwable> thrown = new ArrayList<>();
                for (ThrowingCallable call : List.<ThrowingCallable>of(
                        rig.level::tick,
                        rig::settle,
                        rig.level::save,
                        rig::settle,
                        () -> rig.fail("region", Fault.NONE),
                        rig.level::flush,
                        rig.level::close)) {
                    thrown.add(catchThrowable(call));
                }
                assertThat(thrown).containsOnly(bug, null).containsOnlyOnce(bug);
                assertGoldIsSaved(rig.disk);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tick", "idle", "await", "save", "flush", "close"})
    void whatAListenerThrewComesOutOfTheNextCallThatRunsTheLevel(String call) throws IOException {
        RuntimeException bug = new IllegalStateException();
        try (Rig rig = new Rig(options -> options.listener(throwingIn("onFullStatusChange", bug)))) {
            rig.level.getChunk(ORIGIN);
            rig.level.getChunk(ORIGIN.offset(9, 0));
            assertThatThrownBy(() -> {
                        switch (call) {
                            case "tick" -> rig.level.tick();
                            case "idle" -> rig.level.idle(Duration.ofDays(1));
                            case "await" -> rig.level.await(new CompletableFuture<>());
                            case "save" -> rig.level.save();
                            case "flush" -> rig.level.flush();
                            default -> rig.level.close();
                        }
                    })
                    .isSameAs(bug);
            assertThat(rig.threads.nanoTime()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"generator", "onStep", "upgrade"})
    void aStepOrHookThatThrowsFailsItsChunkAndNoOther(String where) throws IOException {
        for (Error bug : List.of(new AssertionError("a bug"), new OutOfMemoryError("a bug"))) {
            try (Rig rig = new Rig(options -> options.upgrade(tag -> {
                if (where.equals("upgrade") && tag.getInt("xPos").orElseThrow() > 20) {
                    throw bug;
                }
                return tag;
            }))) {
                rig.level.getChunk(ORIGIN.offset(where.equals("upgrade") ? 30 : -30, 0));
                rig.restart();
                rig.level.setBlock(0, 0, 0, GOLD);
                rig.settle();
                rig.generator = region -> throwIf(where.equals("generator"), bug);
                rig.onStep = step -> throwIf(where.equals("onStep"), bug);
                assertThatThrownBy(() -> rig.level.getChunk(ORIGIN.offset(30, 0)))
                        .isInstanceOf(IOException.class)
                        .hasMessageContainingAll("(30, 0)", "a bug");
                boolean fatal = bug instanceof OutOfMemoryError && !where.equals("onStep");
                assertThat(catchThrowable(rig.level::close)).isSameAs(fatal ? bug : null);
                assertGoldIsSaved(rig.disk);
            }
        }
    }

    private static void throwIf(boolean condition, Error bug) {
        if (condition) {
            throw bug;
        }
    }

    private record Passing(Executor walks, Executor steps) implements Scheduler, Scheduler.Factory {
        @Override
        public String id() {
            return "passing";
        }

        @Override
        public Scheduler create(Threads threads, ChunkLevel levels) {
            return this;
        }

        @Override
        public void runWalk(Place chunk, Runnable walk) {
            walks.execute(walk);
        }

        @Override
        public void runStep(Step step) {
            steps.execute(() -> step.body().accept(Integer.MAX_VALUE));
        }

        @Override
        public void onLevelChange(ChunkPos chunk, int level) {}
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSchedulerThatThrowsFailsTheRequest(boolean inWalk) throws IOException {
        Executor throwing = task -> throwIf(true, new AssertionError("a bug"));
        try (Rig rig = new Rig(
                options -> options.scheduler(new Passing(inWalk ? throwing : options.threads.workers(), throwing)))) {
            assertThatThrownBy(() -> rig.level.getChunk(ORIGIN)).hasMessageContaining("a bug");
            rig.level.close();
        }
    }

    @Test
    void aSchedulerWithAThreadOfItsOwnIsNotTakenForDeadWhileTheLevelsThreadsAreIdle() throws IOException {
        try (Threads own = Threads.real(1);
                Threads threads = Threads.real(1);
                Level level = Level.open(
                        Rig.FOLDER,
                        on(new SimulatedDisk(), threads).scheduler(new Passing(own.workers(), Runnable::run)))) {
            assertThat(level.getChunk(ORIGIN).status()).isEqualTo(ChunkStatus.FULL);
        }
    }

    @Test
    void aLevelWhoseThreadsWereClosedFirstStillSavesWhatItHas() throws IOException {
        for (Scheduler.Factory scheduler : List.of(Scheduler.AREA, Scheduler.LANE)) {
            SimulatedDisk disk = new SimulatedDisk();
            Threads threads = Threads.real(1);
            Level level = Level.open(Rig.FOLDER, on(disk, threads).scheduler(scheduler));
            level.setBlock(0, 0, 0, GOLD);
            level.savedData().put("test:raids", new CompoundTag());
            threads.close();
            assertThatThrownBy(() -> level.getChunk(ORIGIN.offset(30, 0)))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("closed");
            level.close();
            assertThat(disk.exists(Rig.FOLDER.resolve("data/test/raids.dat"))).isTrue();
            assertGoldIsSaved(disk);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 20})
    void aWorkerThatDiesWithAStepFailsTheWaitAndCloseStillSavesTheEdits(int tasksBefore) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        DroppingThreads threads = new DroppingThreads();
        Level level = Level.open(Rig.FOLDER, on(disk, threads));
        level.getChunk(ORIGIN);
        level.flush();
        level.setBlock(0, 0, 0, GOLD);
        threads.dropWorkerTask(tasksBefore);
        assertThatThrownBy(() -> level.getChunk(ORIGIN.offset(2, 0)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("lost");
        assertThatThrownBy(() -> level.await(level.requestChunk(ORIGIN.offset(2, 0), ChunkStatus.FULL)))
                .hasMessageContaining("a thread died");
        level.close();
        assertGoldIsSaved(disk);
    }

    @Test
    void aWorkerThatDiesWithAReadOrASaveFailsTheCallsThatWaitForIt() throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        DroppingThreads threads = new DroppingThreads();
        try (Level level = Level.open(Rig.FOLDER, on(disk, threads))) {
            level.setBlock(0, 0, 0, BlockState.of("minecraft:bell"));
        }
        Level level = Level.open(Rig.FOLDER, on(disk, threads));
        threads.dropWorkerTask(0);
        assertThatThrownBy(() -> level.getPointsOfInterest(ORIGIN)).hasMessageContaining("a thread died");
        level.setBlock(900, 0, 0, GOLD);
        threads.dropWorkerTask(-1);
        level.flush();
        level.setBlock(900, 1, 0, GOLD);
        threads.dropWorkerTask(0);
        assertThatThrownBy(level::flush).isInstanceOf(IOException.class).hasMessageContaining("a thread died");
        assertThatThrownBy(level::close).isInstanceOf(IOException.class);
        assertThat(disk.openFiles()).isZero();
    }
}
