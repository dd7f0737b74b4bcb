package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.chunk.BlockState;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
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

    @Test
    void aGeneratedChunkGetsItsPointsOfInterestOnceAndInTheirOwnSections() throws IOException {
        ChunkPos chunk = new ChunkPos(2, -3);
        rig.generator = region -> {
            if (region.step().status() == ChunkStatus.FEATURES
                    && region.centre().equals(chunk)) {
                region.setBlock(33, 32, -45, BELL);
                region.setBlock(34, 48, -45, bed("head"));
                region.setBlock(35, 48, -45, bed("foot"));
            }
        };
        rig.level.getChunk(chunk);
        rig.restart();
        assertThat(rig.level.getPointsOfInterest(chunk))
                .containsExactly(
                        new PointOfInterest("minecraft:meeting", 33, 32, -45, 32),
                        new PointOfInterest("minecraft:home", 34, 48, -45, 1));
        assertThat(rig.onDisk("poi", chunk)
                        .orElseThrow()
                        .getCompound("Sections")
                        .orElseThrow()
                        .toMap())
                .containsOnlyKeys("2", "3")
                .allSatisfy((y, section) ->
                        assertThat(((CompoundTag) section).getInt("Valid")).contains(0));

        rig.fail("poi", Fault.DISK_FULL);
        rig.level.getChunk(chunk);
        rig.level.flush();
        assertThat(rig.failures).as("loading the chunk has left them unchanged").isEmpty();
    }

    private static BlockState bed(String part) {
        return BlockState.of("minecraft:red_bed", Map.of("part", part));
    }

    @Test
    void aPointOfInterestGoesWithItsBlockAndLeavesTheOthers() throws IOException {
        rig.level.setBlock(1, 2, 3, BELL);
        rig.level.setBlock(4, 5, 6, BELL);
        rig.level.flush();
        rig.level.setBlock(1, 2, 3, BlockState.AIR);
        assertThat(rig.level.getPointsOfInterest(ORIGIN))
                .extracting(PointOfInterest::x)
                .containsExactly(4);
    }

    @Test
    void aFlushWritesPointsOfInterestThatWereDerivedForAnUnchangedChunk() throws IOException {
        rig.level.setBlock(1, 2, 3, BELL);
        rig.restart(() -> rig.disk.delete(Rig.FOLDER.resolve("poi/r.0.0.mca")));
        rig.force(ORIGIN, ChunkLevel.FULL);
        rig.level.tick(() -> false);
        rig.settle();
        assertThat(rig.onDisk("poi", ORIGIN))
                .as("after a tick with no time to spare")
                .isEmpty();
        rig.level.flush();
        assertThat(rig.onDisk("poi", ORIGIN)).isPresent();
    }

    @Test
    void entitiesAreFetchedWhenTheirChunkBecomesAccessibleAndRemovingAStrangerWritesNothing() throws IOException {
        rig.level.addEntity(ORIGIN, COW);
        rig.restart();
        rig.force(ORIGIN, ChunkLevel.FULL);
        assertThat(rig.level.stats().columns())
                .as("9 of points of interest, and one of entities")
                .isEqualTo(10);
        rig.fail("entities", Fault.DISK_FULL);
        rig.level.removeEntity(ORIGIN, PIG);
        rig.level.flush();
        assertThat(rig.level.getEntities(ORIGIN)).containsExactly(COW);
    }

    @Test
    void aColumnStaysWhileItsChunkHoldsItAndGoesWithTheNextFlushIfNoneDoes() throws IOException {
        rig.force(ORIGIN, ChunkLevel.FULL);
        int held = rig.level.stats().columns();
        rig.level.getEntities(ORIGIN);
        rig.level.getPointsOfInterest(ORIGIN);
        rig.level.getPointsOfInterest(ORIGIN.offset(100, 0));
        rig.level.getPointsOfInterest(ORIGIN.offset(100, 0));
        assertThat(rig.level.stats().columns()).isEqualTo(held + 1);
        rig.level.flush();
        assertThat(rig.level.stats().columns()).isEqualTo(held);
        rig.ticks(2);
        rig.level.removeTicket(TicketType.FORCED, ORIGIN, ChunkLevel.FULL);
        rig.level.flush();
        assertThat(rig.level.stats().columns()).isZero();
    }
}
