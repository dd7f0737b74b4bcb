package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.chunk.BlockState;
import chunklab.chunk.LightKind;
import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.FullChunkStatus;
import chunklab.sim.DiskOperation;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadingTest {
    private static final BlockState GOLD = BlockState.of("minecraft:gold_block");

    @Test
    void promotionWaitsForItsRingsAndDemotionDoesNot() {
        try (Rig rig = new Rig()) {
            rig.generator = region -> rig.threads.spend(
                    region.centre().equals(new ChunkPos(2, 2)) && region.step().status() == ChunkStatus.LIGHT
                            ? 1_500_000_000
                            : 0);
            Supplier<List<String>> heard = () -> rig.statusChanges.stream()
                    .filter(change -> change.startsWith("(0, 0)"))
                    .map(change -> change.substring(7))
                    .toList();
            rig.level.addTicket(TicketType.FORCED, ORIGIN, 31);
            LoadCounter counter = rig.level.countLoads();
            rig.settle();
            assertThat(heard.get()).containsExactly("FULL", "BLOCK_TICKING");
            assertThat(counter.total()).isEqualTo(25);
            assertThat(counter.remaining()).isBetween(1, 16);
            rig.settle();
            assertThat(counter.done()).isCompleted();
            rig.level.removeTicket(TicketType.FORCED, ORIGIN, 31);
            rig.level.tick(() -> false);
            assertThat(heard.get()).containsExactly("FULL", "BLOCK_TICKING", "ENTITY_TICKING", "INACCESSIBLE");
        }
    }

    @Test
    void aSynchronousRequestFinishesItsOwnChunkAndHoldsItForOneTick() throws IOException {
        try (Rig rig = new Rig()) {
            assertThat(rig.level.getChunk(ORIGIN).status()).isEqualTo(ChunkStatus.FULL);
            assertThat(rig.level.stateOf(ORIGIN).orElseThrow().ticketLevel()).isEqualTo(33);
            rig.ticks(3);
            assertThat(rig.level.stateOf(ORIGIN)).isEmpty();
        }
    }

    @Test
    void aLoadReadsOnTheIoLaneUpgradesOnAWorkerAndFinishesOnTheServerThread() throws IOException {
        List<String> places = new ArrayList<>();
        AtomicReference<Rig> self = new AtomicReference<>();
        Consumer<String> note = what -> places.add(what + " on "
                + (self.get().threads.onServerThread()
                        ? "server"
                        : self.get().threads.currentWorker() < 0 ? "io" : "worker"));
        try (Rig rig = new Rig(options -> options.upgrade(tag -> {
            note.accept("upgrade");
            return tag.putInt("Upgraded", 1);
        }))) {
            self.set(rig);
            rig.level.getChunk(ORIGIN);
            rig.restart();
            rig.disk.watchedBy(operation -> {
                note.accept("disk");
                return DiskOperation.Fault.NONE;
            });
            rig.onStep = step -> {
                if (step.status() == ChunkStatus.FULL) {
                    note.accept("full");
                }
            };
            rig.level.setBlock(0, 0, 0, GOLD);
            rig.level.flush();
            assertThat(places.stream().distinct()).containsExactly("disk on io", "upgrade on worker", "full on server");
            assertThat(rig.onDisk("region", ORIGIN).orElseThrow().getInt("Upgraded"))
                    .contains(1);
        }
    }

    @Test
    void savedLightIsReusedUntilAnEditSpoilsIt() throws IOException {
        try (Rig rig = new Rig()) {
            List<ChunkPos> lit = new ArrayList<>();
            rig.generator = region -> {
                if (region.step().status() == ChunkStatus.LIGHT) {
                    region.setLight(LightKind.SKY, 0, new byte[2048]);
                    lit.add(region.centre());
                }
            };
            rig.level.getChunk(ORIGIN);
            rig.restart();
            rig.level.setBlock(0, 0, 0, GOLD);
            assertThat(lit).hasSize(1);
            for (int restart = 0; restart < 2; restart++) {
                rig.restart();
                rig.level.getChunk(ORIGIN);
                assertThat(lit).hasSize(2);
            }
        }
    }

    @Test
    void aNeighboursFeatureCannotWriteIntoAFinishedChunk() throws IOException {
        try (Rig rig = new Rig()) {
            rig.level.getChunk(ORIGIN);
            rig.restart(() -> rig.putOnDisk(
                    "region",
                    ORIGIN.offset(1, 0),
                    Nbt.write(new CompoundTag().putString("Status", "minecraft:empty"))));
            List<Boolean> writes = new ArrayList<>();
            rig.generator = region -> {
                if (region.step().status() == ChunkStatus.FEATURES) {
                    writes.addAll(List.of(region.setBlock(15, 0, 0, GOLD), region.setBlock(16, 0, 0, GOLD)));
                }
            };
            assertThat(rig.level.getBlock(15, 0, 0)).isEqualTo(BlockState.AIR);
            assertThat(writes).containsExactly(false, true);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void structureStartsAreKnownWithoutLoadingTheirChunkUnlessSwitchedOff(boolean structures) throws IOException {
        try (Rig rig = new Rig(options -> options.structures(structures))) {
            rig.generator = region -> {
                if (region.step().status() == ChunkStatus.STRUCTURE_STARTS) {
                    region.putStructureStart("test:hut", new CompoundTag());
                }
            };
            Set<String> expected = structures ? Set.of("test:hut") : Set.of();
            rig.force(ORIGIN, ChunkLevel.FULL);
            long waits = rig.threads.serverWaits();
            assertThat(rig.level.getStructureStarts(ORIGIN.offset(4, 0))).isEqualTo(expected);
            assertThat(rig.threads.serverWaits()).isEqualTo(waits);
            rig.restart();
            assertThat(rig.level.getStructureStarts(ORIGIN.offset(4, 0))).isEqualTo(expected);
            assertThat(rig.level.getStructureStarts(ORIGIN.offset(5, 0))).isEmpty();
            assertThat(rig.level.stats().holders()).isZero();
        }
    }

    @Test
    void aStepThatThrowsFreesThePlayersThrottleAndIsTriedAgainAfterAnUnload() throws IOException {
        try (Rig rig = new Rig()) {
            rig.generator = region -> {
                if (region.step().status() == ChunkStatus.FEATURES
                        && region.centre().equals(ORIGIN)) {
                    region.setBlock(0, 0, 0, GOLD);
                    throw new IllegalStateException("boom");
                }
            };
            rig.level.movePlayer("player", ORIGIN, 4);
            rig.settle();
            assertThat(rig.level.stateOf(ORIGIN.offset(4, 4)).orElseThrow().fullStatus())
                    .isEqualTo(FullChunkStatus.ENTITY_TICKING);
            assertThat(rig.level.stateOf(ORIGIN).orElseThrow())
                    .isEqualTo(new ChunkState(31, ChunkStatus.TERRAIN, FullChunkStatus.INACCESSIBLE, 0, true));
            assertThatThrownBy(() -> rig.level.getChunk(ORIGIN))
                    .isInstanceOf(IOException.class)
                    .hasMessageContainingAll("(0, 0)", "boom");
            rig.generator = ChunkGenerator.VOID;
            rig.level.removePlayer("player");
            rig.ticks(3);
            assertThat(rig.level.getBlock(0, 0, 0)).isEqualTo(GOLD);
        }
    }
}
