package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.chunk.BlockState;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkStatus;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EntitiesAndPoiTest {
    private static final CompoundTag COW = new CompoundTag().putString("id", "minecraft:cow");
    private static final CompoundTag PIG = new CompoundTag().putString("id", "minecraft:pig");
    private static final BlockState BELL = BlockState.of("minecraft:bell");

    private final Rig rig = new Rig();

    @AfterEach
    void endThreads() {
        rig.close();
    }

    @Test
    void entitiesMoveFromAProtoChunkOrAnOldSaveToTheirOwnStoreOnce() throws IOException {
        rig.generator = region -> Stream.of(COW)
                .filter(unused -> region.step().status() == ChunkStatus.FEATURES)
                .forEach(region::addEntity);
        rig.level.getChunk(ORIGIN);
        rig.restart(() -> {
            assertThat(rig.onDisk("region", ORIGIN.offset(1, 0)).orElseThrow().getCompounds("entities"))
                    .containsExactly(COW);
            CompoundTag full = rig.onDisk("region", ORIGIN).orElseThrow();
            assertThat(full.get("entities")).isNull();
            rig.putOnDisk("region", ORIGIN, Nbt.write(full.put("entities", ListTag.of(List.of(PIG)))));
        });
        for (int restart = 0; restart < 2; restart++) {
            assertThat(rig.level.getEntities(ORIGIN)).containsExactly(COW, PIG);
            assertThat(rig.level.getEntities(ORIGIN.offset(1, 0))).containsExactly(COW);
            rig.restart();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHalfLoadedSetOfEntitiesNeverReplacesTheFile(boolean readFails) throws IOException {
        rig.level.addEntity(ORIGIN, COW);
        rig.restart();
        rig.disk.watchedBy(operation -> {
            boolean entities = operation.path().startsWith(Rig.FOLDER.resolve("entities"))
                    && rig.threads.nanoTime() < 3_000_000_000L;
            rig.threads.spend(entities && !readFails ? 3_000_000_000L : 0);
            return entities && readFails ? Fault.READ_FAILS : Fault.NONE;
        });
        rig.level.addEntity(ORIGIN, PIG);
        rig.ticks(20);
        assertThat(rig.onDisk("entities", ORIGIN).orElseThrow().getCompounds("Entities"))
                .containsExactly(COW);
        rig.ticks(200);
        assertThat(rig.onDisk("entities", ORIGIN).orElseThrow().getCompounds("Entities"))
                .containsExactly(COW, PIG);
        assertThat(rig.level.stats().columns()).isZero();
    }

    @Test
    void aChunkThatLosesItsLastEntityCostsOneWriteAndThenNone() throws IOException {
        rig.level.addEntity(ORIGIN, COW);
        rig.level.flush();
        AtomicInteger writes = new AtomicInteger();
        rig.disk.watchedBy(operation -> {
            writes.addAndGet(
                    operation.kind() == DiskOperation.Kind.WRITE
                                    && operation.path().startsWith(Rig.FOLDER.resolve("entities"))
                            ? 1
                            : 0);
            return Fault.NONE;
        });
        for (int round = 0; round < 3; round++) {
            rig.level.removeEntity(ORIGIN, COW);
            rig.level.flush();
            rig.level.addEntity(ORIGIN, COW);
        }
        assertThat(writes).hasValue(1);
        assertThat(rig.onDisk("entities", ORIGIN)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"valid, 1, 7", "invalid, 2, 7", "missing, 2, 32"})
    void pointsOfInterestAreDerivedAgainOnlyWhereTheirRecordIsMissingOrNotValid(
            String state, int points, int freeTickets) throws IOException {
        rig.level.setBlock(1, 2, 3, BELL);
        rig.level.setBlock(4, 5, 6, BELL);
        rig.restart(() -> {
            CompoundTag saved = rig.onDisk("poi", ORIGIN).orElseThrow();
            CompoundTag sections = saved.getCompound("Sections").orElseThrow();
            CompoundTag section = sections.getCompound("0").orElseThrow();
            section.putByte("Valid", state.equals("valid") ? 1 : 0)
                    .put(
                            "Records",
                            ListTag.of(List.of(
                                    section.getCompounds("Records").get(0).putInt("free_tickets", 7))));
            sections.remove(state.equals("missing") ? "0" : "none");
            rig.putOnDisk("poi", ORIGIN, Nbt.write(saved));
        });
        rig.level.getChunk(ORIGIN);
        long waits = rig.threads.serverWaits();
        assertThat(rig.level.getPointsOfInterest(ORIGIN))
                .hasSize(points)
                .startsWith(new PointOfInterest("minecraft:meeting", 1, 2, 3, freeTickets));
        assertThat(rig.threads.serverWaits())
                .as("the load has fetched them already")
                .isEqualTo(waits);
    }
}
