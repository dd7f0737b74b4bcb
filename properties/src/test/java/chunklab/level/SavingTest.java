package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.chunk.BlockState;
import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavingTest {
    private static final BlockState GOLD = BlockState.of("minecraft:gold_block");

    private final Rig rig = new Rig();

    @AfterEach
    void endThreads() {
        rig.close();
    }

    private void slowDisk(Duration eachSync) {
        rig.disk.watchedBy(operation -> {
            rig.threads.spend(operation.kind() == DiskOperation.Kind.SYNC ? eachSync.toNanos() : 0);
            return Fault.NONE;
        });
    }

    @Test
    void theEagerSweepTakes20ATickAndStopsAt128InFlight() {
        rig.force(ORIGIN, ChunkLevel.FULL - 6);
        slowDisk(Duration.ofHours(1));
        rig.level.tick(() -> false);
        assertThat(rig.saves).isEmpty();
        rig.ticks(1);
        assertThat(rig.count(SaveMoment.EAGER)).isEqualTo(20);
        rig.ticks(20);
        assertThat(rig.count(SaveMoment.EAGER)).isEqualTo(128);
    }

    @Test
    void aChunkThatKeepsChangingIsSavedEveryTenSecondsAndOneThatDoesNotNever() throws IOException {
        rig.force(ORIGIN, ChunkLevel.FULL);
        for (int tick = 0; tick < 601; tick++) {
            rig.level.setBlock(0, 0, 0, BlockState.of("test:" + tick));
            rig.ticks(1);
        }
        assertThat(rig.saves).hasSize(4);
        rig.level.setBlock(0, 0, 0, BlockState.of("test:600"));
        rig.ticks(400);
        assertThat(rig.saves).hasSize(4);
    }

    @Test
    void aSaveIsOfTheChunkAsItWasAndDoesNotWaitForTheDisk() throws IOException {
        rig.force(ORIGIN, ChunkLevel.FULL);
        rig.level.setBlock(0, 0, 0, GOLD);
        long waits = rig.threads.serverWaits();
        rig.level.save();
        rig.level.setBlock(0, 0, 0, BlockState.AIR);
        assertThat(rig.threads.serverWaits()).isEqualTo(waits);
        assertThat(rig.onDisk("region", ORIGIN)).isEmpty();
        rig.settle();
        assertThat(rig.onDisk("region", ORIGIN).orElseThrow().toString()).contains("gold_block");
        assertThat(rig.level.stateOf(ORIGIN).orElseThrow().unsaved()).isTrue();
    }

    @Test
    void theAutosaveComesAt6000TicksAndIgnoresTheCooldown() throws IOException {
        rig.force(ORIGIN, ChunkLevel.FULL);
        IntStream.range(0, 5999).forEach(tick -> rig.level.tick());
        rig.level.setBlock(0, 0, 0, GOLD);
        rig.level.savedData().put("test:raids", new CompoundTag());
        assertThat(rig.count(SaveMoment.AUTOSAVE)).isZero();
        rig.ticks(1);
        assertThat(rig.count(SaveMoment.AUTOSAVE)).isOne();
        assertThat(rig.disk.exists(Rig.FOLDER.resolve("data/test/raids.dat"))).isTrue();
    }

    @Test
    void aChangeOfTickRateOnlyEverBringsTheAutosaveForward() {
        AutosaveTimer timer = new AutosaveTimer();
        AtomicLong nanos = new AtomicLong();
        LongSupplier ticksToSave = () -> LongStream.iterate(1, n -> n + 1)
                .filter(n -> timer.tick(nanos.addAndGet(1_000_000)))
                .findFirst()
                .orElseThrow();
        timer.setRate(100);
        assertThat(List.of(ticksToSave.getAsLong(), ticksToSave.getAsLong())).containsExactly(6000L, 30_000L);
        timer.setRate(2);
        assertThat(ticksToSave.getAsLong()).isEqualTo(600);
        timer.setRate(0.1);
        assertThat(ticksToSave.getAsLong()).isEqualTo(100);
        timer.setSprinting(true);
        assertThat(List.of(ticksToSave.getAsLong(), ticksToSave.getAsLong())).containsExactly(100L, 300_000L);
    }

    @Test
    void noSaveKeepsChunksUntilAFlushButStillWritesPointsOfInterest() throws IOException {
        rig.level.setNoSave(true);
        rig.level.setBlock(0, 0, 0, BlockState.of("minecraft:bell"));
        rig.ticks(6001);
        assertThat(rig.saves).isEmpty();
        assertThat(rig.level.stats().pendingUnloads()).isEqualTo(81);
        assertThat(rig.onDisk("poi", ORIGIN)).isPresent();
        rig.level.flush();
        assertThat(rig.level.stats().holders()).isZero();
        assertThat(rig.onDisk("region", ORIGIN)).isPresent();
    }

    @Test
    void unloadsKeepToTheBudgetUntilTheBacklogPasses2000() {
        rig.force(ORIGIN, 34);
        rig.level.removeTicket(TicketType.FORCED, ORIGIN, 34);
        AtomicInteger budget = new AtomicInteger(5);
        rig.level.tick(() -> budget.getAndDecrement() > 0);
        assertThat(rig.unloads).hasSize(5);
        for (int level : new int[] {34, 0}) {
            IntStream.rangeClosed(1, 50).forEach(i -> {
                if (level == 34) {
                    rig.level.addTicket(TicketType.FORCED, new ChunkPos(10 * i, 0), 34);
                } else {
                    rig.level.removeTicket(TicketType.FORCED, new ChunkPos(10 * i, 0), 34);
                }
            });
            rig.level.tick(() -> false);
        }
        assertThat(rig.level.stats().pendingUnloads()).isEqualTo(2000);
    }

    @Test
    void aTicketTakesADroppedChunkBackWithNothingLoadedOrWrittenTwice() throws IOException {
        rig.level.setBlock(0, 0, 0, GOLD);
        rig.settle();
        slowDisk(Duration.ofSeconds(1));
        rig.ticks(1);
        assertThat(rig.level.stats().pendingUnloads()).isEqualTo(81);
        rig.steps.clear();
        rig.force(ORIGIN, ChunkLevel.FULL);
        rig.ticks(400);
        assertThat(rig.level.getBlock(0, 0, 0)).isEqualTo(GOLD);
        assertThat(rig.steps).isEmpty();
        assertThat(rig.unloads).isEmpty();
        assertThat(rig.saves).hasSize(81);
    }

    @Test
    void anUnloadWaitsForAStepThatIsStillRunning() {
        rig.generator =
                region -> rig.threads.spend(region.step().status() == ChunkStatus.TERRAIN ? 60_000_000_000L : 0);
        rig.force(ORIGIN, ChunkLevel.FULL);
        rig.level.removeTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
        rig.ticks(20);
        assertThat(rig.unloads).doesNotContain(ORIGIN);
        rig.level.idle(Duration.ofHours(1));
        rig.ticks(3);
        assertThat(rig.level.stats().holders()).isZero();
    }

    @Test
    void aFullDiskIsReportedAndLeavesTheChunkLoadedAndDirtyUntilThereIsRoom() throws IOException {
        rig.level.setBlock(0, 0, 0, GOLD);
        rig.fail("region", Fault.DISK_FULL);
        rig.ticks(5);
        assertThat(rig.failures)
                .extracting(Failure::toString)
                .anyMatch(text -> text.startsWith("failed to write chunk (0, 0)") && text.contains("No space"));
        assertThatThrownBy(rig.level::flush).isInstanceOf(IOException.class).hasMessageContaining("No space");
        assertThat(rig.level.stateOf(ORIGIN).orElseThrow().unsaved()).isTrue();
        rig.fail("region", Fault.NONE);
        rig.ticks(110);
        assertThat(rig.level.stats().holders()).isZero();
        assertThat(rig.level.getBlock(0, 0, 0)).isEqualTo(GOLD);
    }

    @Test
    void closingOnAFullDiskThrowsAndStillClosesEveryFile() throws IOException {
        rig.level.setBlock(0, 0, 0, GOLD);
        rig.level.flush();
        rig.fail("region", Fault.DISK_FULL);
        assertThatThrownBy(rig.level::close).hasMessageContaining("not everything was saved");
        assertThat(rig.disk.openFiles()).isZero();
        assertThatThrownBy(rig.level::tick).hasMessageContaining("closed");
    }

    @Test
    void aLevelEndsTheThreadsThatItStartedAndRefusesOtherCallers(@TempDir Path folder) throws IOException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Level level = Level.open(folder, LevelOptions.of(ChunkGenerator.VOID))) {
            level.setBlock(0, 0, 0, GOLD);
            assertThatThrownBy(CompletableFuture.runAsync(level::tick)::join)
                    .hasMessageContaining("thread that opened it");
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().contains("Worker-"))
                .allMatch(before::contains);
    }

    @Test
    void anInterruptedServerThreadStillSavesAndKeepsItsInterrupt(@TempDir Path folder) throws IOException {
        LevelOptions options = LevelOptions.of(ChunkGenerator.VOID);
        Thread.currentThread().interrupt();
        try {
            try (Level level = Level.open(folder, options)) {
                level.setBlock(0, 0, 0, GOLD);
            }
            try (Level level = Level.open(folder, options)) {
                assertThat(level.getBlock(0, 0, 0)).isEqualTo(GOLD);
            }
            assertThat(Thread.currentThread().isInterrupted()).isTrue();
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void anAutosaveLeavesAChunkThatATaskHasClaimed() throws IOException {
        rig.force(ORIGIN, ChunkLevel.FULL);
        rig.level.setBlock(0, 0, 0, GOLD);
        rig.generator = region -> rig.threads.spend(60_000_000_000L);
        rig.force(ORIGIN.offset(1, 0), ChunkLevel.FULL);
        rig.level.save();
        assertThat(rig.saves).isEmpty();
        rig.level.idle(Duration.ofHours(9));
        rig.level.save();
        assertThat(rig.saves).extracting(save -> save.chunk().pos()).contains(ORIGIN);
    }

    @Test
    void anAutosaveEndsTheCooldownOfAChunkThatItHasNoNeedToSave() throws IOException {
        rig.force(ORIGIN, ChunkLevel.FULL);
        rig.ticks(1);
        rig.level.save();
        rig.level.setBlock(8, 0, 8, GOLD);
        rig.ticks(1);
        assertThat(rig.count(SaveMoment.EAGER)).isEqualTo(2);
    }

    @Test
    void closingSavesTheUnfinishedChunksRoundAPlayerToo() throws IOException {
        rig.level.movePlayer("player", ORIGIN, 2);
        rig.settle();
        rig.restart();
        assertThat(rig.onDisk("region", ORIGIN.offset(5, 0)).orElseThrow().getString("Status"))
                .isNotEqualTo(Optional.of("minecraft:full"));
    }
}
