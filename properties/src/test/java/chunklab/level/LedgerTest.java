package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.chunk.BlockState;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a level does about writes and syncs that fail. */
class LedgerTest {
    private static final BlockState BELL = BlockState.of("minecraft:bell");
    private static final CompoundTag COW = new CompoundTag().putString("id", "minecraft:cow");

    private static Rig rig(WriteMode mode) {
        return new Rig(
                options -> options.storage(options.storage.with(mode).with(new ForgetfulDisk(options.storage.disk()))));
    }

    private static void editEverything(Rig rig) throws IOException {
        rig.level.setBlock(8, 200, 8, BELL);
        rig.level.addEntity(ORIGIN, COW);
        rig.level.savedData().put("test:cow", COW);
    }

    private static void assertEdited(Rig rig) throws IOException {
        assertThat(rig.level.getPointsOfInterest(ORIGIN)).hasSize(1);
        assertThat(rig.level.getBlock(8, 200, 8)).isEqualTo(BELL);
        assertThat(rig.level.getEntities(ORIGIN)).containsExactly(COW);
        assertThat(rig.level.savedData().get("test:cow")).contains(COW);
    }

    @ParameterizedTest
    @EnumSource
    void aFlushThatReturnsAfterAFailedSyncHasTheEditOnDisk(WriteMode mode) throws IOException {
        try (Rig rig = rig(mode)) {
            rig.level.getChunk(ORIGIN);
            rig.level.flush();
            editEverything(rig);
            rig.fail("", Fault.SYNC_FAILS);
            assertThatThrownBy(rig.level::flush).isInstanceOf(IOException.class).hasMessageContaining("Input/output");
            assertThat(rig.failures).extracting(Failure::store).containsOnly("chunk", "entities", "poi", "data");
            assertThat(rig.level.stateOf(ORIGIN).orElseThrow().unsaved()).isTrue();
            rig.fail("", Fault.NONE);
            rig.level.flush();
            assertThat(rig.level.stateOf(ORIGIN).orElseThrow().unsaved()).isFalse();
            rig.restart();
            assertEdited(rig);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"region", "entities", "poi", "data"})
    void aFlushFailsIfAnyOneStoreDoes(String store) throws IOException {
        try (Rig rig = new Rig()) {
            editEverything(rig);
            rig.fail(store, Fault.DISK_FULL);
            assertThatThrownBy(rig.level::flush).hasMessageContainingAll("not everything was saved", store, "No space");
        }
    }

    @Test
    void whatWasUnloadedBeforeItsSyncFailedIsReadFromTheLedgerAndWrittenAgain() throws IOException {
        try (Rig rig = rig(WriteMode.UNSYNCED)) {
            editEverything(rig);
            rig.ticks(5);
            assertThat(rig.level.stats()).isEqualTo(new LevelStats(0, 0, 0, 0, 0, 0, 0));
            rig.fail("", Fault.SYNC_FAILS);
            assertThatThrownBy(rig.level::flush).isInstanceOf(IOException.class);
            assertThat(rig.onDisk("region", ORIGIN)).isEmpty();
            assertEdited(rig);
            rig.fail("", Fault.NONE);
            rig.restart();
            assertEdited(rig);
        }
    }

    @Test
    void unsyncedWritesAreSyncedOnlyOnce512AreKept() {
        try (Rig rig = rig(WriteMode.UNSYNCED)) {
            AtomicInteger syncs = new AtomicInteger();
            rig.disk.watchedBy(operation -> {
                syncs.addAndGet(operation.kind() == DiskOperation.Kind.SYNC ? 1 : 0);
                return Fault.NONE;
            });
            for (int visit = 1; visit <= 9; visit++) {
                ChunkPos far = new ChunkPos(32 * visit + 16, 16);
                rig.force(far, ChunkLevel.FULL);
                rig.level.removeTicket(TicketType.FORCED, far, ChunkLevel.FULL);
                rig.ticks(3);
                // Each visit saves 81 chunks, in a region of its own.
                assertThat(syncs).hasValue(visit < 7 ? 0 : 7);
            }
        }
    }

    @Test
    void aFlushTriesAgainAWriteThatWasFailingAsItBegan() throws IOException {
        try (Rig rig = new Rig()) {
            editEverything(rig);
            rig.settle();
            rig.fail("", Fault.DISK_FULL);
            rig.level.save();
            rig.threads.spend(1);
            rig.fail("", Fault.NONE);
            rig.level.flush();
            assertThat(rig.failures).isNotEmpty();
            assertThat(rig.onDisk("entities", ORIGIN)).isPresent();
        }
    }

    @Test
    void aFailedWriteIsTriedAgainEveryFiveSecondsAndNoSooner() throws IOException {
        try (Rig rig = new Rig()) {
            rig.level.idle(Duration.ofSeconds(4));
            rig.level.addEntity(ORIGIN, COW);
            rig.fail("entities", Fault.DISK_FULL);
            rig.ticks(20);
            assertThat(rig.failures).hasSize(1);
            rig.ticks(100);
            assertThat(rig.failures).hasSize(2);
            rig.ticks(1);
            assertThat(rig.failures).hasSize(3);
        }
    }

    @Test
    void aChangeThatCannotBeEncodedFailsTheFlushUntilItIsReplaced() throws IOException {
        try (Rig rig = rig(WriteMode.UNSYNCED)) {
            CompoundTag tooLong = new CompoundTag().putString("name", "x".repeat(70_000));
            rig.level.addEntity(ORIGIN, tooLong);
            assertThatThrownBy(rig.level::flush).isInstanceOf(IOException.class).hasMessageContaining("65,535");
            rig.level.removeEntity(ORIGIN, tooLong);
            rig.level.flush();
            assertThat(rig.onDisk("entities", ORIGIN)).isEmpty();
        }
    }

    @Test
    void anEditOfAColumnThatCannotBeReadFailsTheFlushAndIsSavedOnceItCan() throws IOException {
        try (Rig rig = new Rig()) {
            rig.level.addEntity(ORIGIN, COW);
            rig.restart();
            rig.fail("entities", Fault.READ_FAILS);
            assertThatThrownBy(() -> rig.level.getEntities(ORIGIN)).hasMessageContaining("Input/output error");
            rig.level.flush();
            rig.level.addEntity(ORIGIN, COW);
            assertThatThrownBy(rig.level::flush).hasMessageContaining("Input/output error");
            rig.fail("entities", Fault.NONE);
            assertThat(rig.level.getEntities(ORIGIN)).hasSize(2);
            rig.level.flush();
            assertThat(rig.onDisk("entities", ORIGIN).orElseThrow().getCompounds("Entities"))
                    .hasSize(2);
        }
    }
}
