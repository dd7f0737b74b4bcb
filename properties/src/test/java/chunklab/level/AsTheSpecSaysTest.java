package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.chunk.BlockState;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.sim.DiskOperation;
import chunklab.store.SavedDataStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Details of the game's threading and bookkeeping that no larger property would miss. */
class AsTheSpecSaysTest {
    private static final CompoundTag THING = new CompoundTag().putString("id", "test:thing");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReadOutsideTheWriteZoneOnlyWarnsUnderEitherScheduler(boolean area) throws IOException {
        try (Rig rig = new Rig(options -> options.scheduler(area ? Scheduler.AREA : Scheduler.LANE))) {
            List<BlockState> read = new ArrayList<>();
            rig.generator = region -> {
                if (region.centre().equals(ORIGIN) && region.step().status() == ChunkStatus.TERRAIN) {
                    read.add(region.block(16, 0, 0));
                }
            };
            rig.force(ORIGIN, ChunkLevel.FULL);
            assertThat(read).containsExactly(BlockState.AIR);
            assertThat(rig.warnings).hasSize(1);
            assertThat(rig.failures).isEmpty();
        }
    }

    @Test
    void theStructureStepPostsItsStartsSoThatAskingForThemNeedsNoDiskAfterAnUnload() throws IOException {
        try (Rig rig = new Rig()) {
            rig.generator = region -> {
                if (region.step().status() == ChunkStatus.STRUCTURE_STARTS) {
                    region.putStructureStart("test:hut", THING);
                }
            };
            for (boolean loading : List.of(false, true)) {
                rig.level.getChunk(ORIGIN);
                rig.ticks(1);
                rig.level.flush();
                assertThat(rig.steps).contains(new Rig.Step(ORIGIN, ChunkStatus.STRUCTURE_STARTS, !loading));
                assertThat(rig.level.stateOf(ORIGIN)).isEmpty();
                rig.fail("region", DiskOperation.Fault.READ_FAILS);
                assertThat(rig.level.getStructureStarts(ORIGIN)).containsExactly("test:hut");
                rig.fail("region", DiskOperation.Fault.NONE);
                rig.restart();
            }
        }
    }

    @Test
    void entitiesAreParsedOnTheServerThread() throws IOException {
        try (Rig rig = new Rig()) {
            ChunkPos far = ORIGIN.offset(9, 9);
            CompoundTag misplaced = new CompoundTag().put("Position", new Tag.IntArrayTag(new int[] {1, 2}));
            rig.restart(() -> rig.putOnDisk("entities", far, Nbt.write(misplaced)));
            rig.level.getEntities(far);
            // Only the parser can tell that this is damage, and its exception shows who called it.
            assertThat(rig.failures.get(0).cause().getStackTrace())
                    .anyMatch(frame -> frame.getClassName().equals(Level.class.getName()));
        }
    }

    @Test
    void savedDataIsWrittenAsManyFilesAtOnceAsThereAreWorkers() throws IOException {
        try (Rig rig = new Rig()) {
            AtomicInteger writing = new AtomicInteger();
            AtomicInteger most = new AtomicInteger();
            rig.disk.watchedBy(operation -> {
                most.accumulateAndGet(writing.incrementAndGet(), Math::max);
                rig.threads.spend(1000);
                writing.decrementAndGet();
                return DiskOperation.Fault.NONE;
            });
            IntStream.range(0, 8).forEach(number -> rig.level.savedData().put("test:" + number, THING));
            rig.level.flush();
            assertThat(most).hasValue(rig.threads.workerCount());
        }
    }

    @Test
    void savedDataIsNeitherTakenNorWrittenAfterItsLevelCloses() throws IOException {
        try (Rig rig = new Rig()) {
            SavedDataStorage data = rig.level.savedData();
            data.put("test:early", THING);
            rig.fail("data", DiskOperation.Fault.DISK_FULL);
            assertThatThrownBy(rig.level::close).isInstanceOf(IOException.class);
            rig.fail("data", DiskOperation.Fault.NONE);
            assertThatThrownBy(() -> data.put("test:late", THING)).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> rig.threads.await(data.scheduleSave())).isInstanceOf(IOException.class);
            assertThat(rig.disk.exists(Rig.FOLDER.resolve("data"))).isFalse();
        }
    }
}
