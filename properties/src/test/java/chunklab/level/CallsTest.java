package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.chunk.BlockState;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the calls of a level accept, and what they answer. */
class CallsTest {
    private final Rig rig = new Rig();
    private final Level level = rig.level;

    @AfterEach
    void endThreads() {
        rig.close();
    }

    private List<ThrowingCallable> callsThatNeedAnOpenLevel() {
        return List.of(
                () -> level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL),
                () -> level.removeTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL),
                () -> level.movePlayer("player", ORIGIN, 2),
                () -> level.removePlayer("player"),
                () -> level.getChunk(ORIGIN),
                () -> level.requestChunk(ORIGIN, ChunkStatus.FULL).isDone(),
                () -> level.setBlock(0, 0, 0, BlockState.AIR),
                () -> level.addEntity(ORIGIN, new CompoundTag()),
                () -> level.getPointsOfInterest(ORIGIN),
                () -> level.getStructureStarts(ORIGIN),
                level::savedData,
                level::tick,
                () -> level.idle(Duration.ZERO),
                () -> level.await(CompletableFuture.completedFuture(1)),
                level::countLoads,
                () -> level.setNoSave(true),
                () -> level.setTickRate(20),
                () -> level.setSprinting(true),
                level::save,
                level::flush);
    }

    @Test
    void aClosedLevelRefusesEveryCallButThoseThatOnlyLook() throws IOException {
        level.close();
        callsThatNeedAnOpenLevel().forEach(call -> assertThatThrownBy(call).hasMessage("the level is closed"));
        assertThat(level.stateOf(ORIGIN)).isEmpty();
        assertThat(level.stats().holders()).isZero();
    }

    @Test
    void everyCallIsRefusedOnAnotherThread() {
        Stream<ThrowingCallable> calls = Stream.concat(
                callsThatNeedAnOpenLevel().stream(),
                Stream.of(() -> level.stateOf(ORIGIN), level::stats, level::close));
        CompletableFuture.runAsync(() ->
                        calls.forEach(call -> assertThatThrownBy(call).hasMessageContaining("thread that opened it")))
                .join();
    }

    @Test
    void removingATicketSaysWhetherThereWasOne() {
        level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
        assertThat(level.removeTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL))
                .isTrue();
        assertThat(level.removeTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL))
                .isFalse();
    }

    @Test
    void aRequestEndsEmptyWhenItsTicketGoes() throws IOException {
        rig.generator = region -> rig.threads.spend(1_000_000);
        level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
        CompletableFuture<?> request = level.requestChunk(ORIGIN, ChunkStatus.FULL);
        level.tick();
        level.removeTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
        level.tick();
        level.tick();
        assertThat(request).as("before any time has passed").isCompleted();
        assertThat(level.await(request)).hasToString("Optional.empty");
    }

    @Test
    void ticksAloneFinishAChunk() {
        level.addTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
        for (int tick = 0; tick < 100; tick++) {
            level.tick();
            rig.threads.spend(1);
        }
        assertThat(level.stateOf(ORIGIN).orElseThrow().reached()).isEqualTo(ChunkStatus.FULL);
    }

    @Test
    void aWaitEndsWithAFutureThatIsNoneOfTheLevels() throws IOException {
        CompletableFuture<String> foreign = new CompletableFuture<>();
        rig.threads.io().execute(() -> {
            rig.threads.spend(1000);
            foreign.complete("done");
        });
        assertThat(level.await(foreign)).isEqualTo("done");
    }

    @Test
    void onlyChunksThatHaveYetToArriveAreCounted() {
        rig.force(ORIGIN, ChunkLevel.FULL);
        level.addTicket(TicketType.FORCED, ORIGIN.offset(20, 0), ChunkLevel.FULL);
        assertThat(level.countLoads().total()).isOne();
    }

    @Test
    void theTickRateMustBeAboveZeroAndSetsTheTicksToAnAutosave() throws IOException {
        assertThatThrownBy(() -> level.setTickRate(0)).hasMessageContaining("above 0");
        level.setTickRate(1);
        assertAutosaveAtTick(300);
    }

    @Test
    void aSprintSpacesAutosavesByTheRateThatItAchieves() throws IOException {
        level.setSprinting(true);
        for (int tick = 0; tick < 2; tick++) {
            level.tick();
            level.idle(Duration.ofSeconds(1));
        }
        level.setSprinting(true);
        assertAutosaveAtTick(300);
    }

    private void assertAutosaveAtTick(int tick) throws IOException {
        level.savedData().put("test:raids", new CompoundTag());
        IntStream.range(1, tick).forEach(earlier -> level.tick());
        rig.settle();
        assertThat(rig.disk.exists(Rig.FOLDER.resolve("data/test/raids.dat"))).isFalse();
        rig.ticks(1);
        assertThat(rig.disk.exists(Rig.FOLDER.resolve("data/test/raids.dat"))).isTrue();
    }
}
