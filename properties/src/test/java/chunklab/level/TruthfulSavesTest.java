package chunklab.level;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.LightKind;
import chunklab.disk.SoleWriter;
import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.region.DamagedChunkException;
import chunklab.store.SavedDataStorage;
import chunklab.ticket.TicketType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A save never claims what is not so, and what is not understood is left alone. */
class TruthfulSavesTest {
    private static final BlockState BELL = BlockState.of("minecraft:bell");
    private static final CompoundTag COW = new CompoundTag().putString("id", "minecraft:cow");
    private static final ChunkGenerator LIGHTS = region -> {
        if (region.step().status() == ChunkStatus.LIGHT) {
            region.setLight(LightKind.SKY, 0, new byte[2048]);
        }
    };

    private Rig rig = new Rig();

    @AfterEach
    void endThreads() {
        rig.close();
    }

    private CompoundTag saved(String store) throws IOException {
        return rig.onDisk(store, ORIGIN).orElseThrow();
    }

    private void change(String store, UnaryOperator<CompoundTag> change) throws IOException {
        rig.level.getChunk(ORIGIN);
        rig.restart(() -> rig.putOnDisk(store, ORIGIN, Nbt.write(change.apply(saved(store)))));
    }

    private List<ChunkPos> unlit() throws IOException {
        List<ChunkPos> unlit = new ArrayList<>();
        for (ChunkPos chunk : ORIGIN.square(1)) {
            if (rig.onDisk("region", chunk).orElseThrow().get("isLightOn") == null) {
                unlit.add(chunk);
            }
        }
        return unlit;
    }

    @Test
    void aNewerChunkIsReadButNeitherEditedNorSaved() throws IOException {
        rig.level.setBlock(1, 1, 1, BELL);
        change("region", tag -> tag.putInt("DataVersion", 5023).put("entities", ListTag.of(List.of(COW))));
        CompoundTag before = saved("region");
        rig.generator = LIGHTS;
        assertThat(rig.level.getBlock(1, 1, 1)).isEqualTo(BELL);
        assertThat(rig.level.getEntities(ORIGIN)).containsExactly(COW);
        assertThatThrownBy(() -> rig.level.setBlock(8, 200, 8, BELL)).hasMessageContainingAll("(0, 0)", "5023");
        assertThatThrownBy(() -> rig.level.setBlock(20, 200, 8, BELL)).hasMessageContainingAll("(0, 0)", "5023");
        assertThatThrownBy(() -> rig.level.addEntity(ORIGIN, COW)).isInstanceOf(IOException.class);
        assertThatThrownBy(new ChunkSnapshot((ChunkAccess) rig.level.getChunk(ORIGIN))::toTag)
                .hasMessageContaining("5023");
        rig.restart();
        assertThat(saved("region")).isEqualTo(before);
        assertThat(rig.onDisk("entities", ORIGIN)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {2865, 5023})
    void entitiesAndPointsOfInterestKeepTheirVersionAndOtherTags(int version) throws IOException {
        for (int round = 1; round <= 2; round++) {
            rig.level.setBlock(round, 0, 0, BELL);
            rig.level.addEntity(ORIGIN, COW);
            for (String store : round == 1 ? List.of("entities", "poi") : List.<String>of()) {
                change(store, tag -> tag.putInt("DataVersion", version).putInt("Other", 7));
            }
        }
        rig.level.flush();
        for (String store : List.of("entities", "poi")) {
            assertThat(saved(store).getInt("DataVersion")).contains(version);
            assertThat(saved(store).getInt("Other")).contains(7);
        }
        assertThat(saved("entities").getCompounds("Entities")).hasSize(2);
    }

    @Test
    void anOlderChunkKeepsItsVersionAndItsWordsAndSoDoItsNewColumns() throws IOException {
        change("region", tag -> {
            tag.getCompounds("sections").get(4).putInt("Other", 7);
            return tag.putInt("DataVersion", 2865).putString("Status", "full");
        });
        rig.level.setBlock(0, 0, 0, BELL);
        rig.level.addEntity(ORIGIN, COW);
        rig.level.flush();
        for (String store : List.of("region", "entities", "poi")) {
            assertThat(saved(store).getInt("DataVersion")).contains(2865);
        }
        assertThat(saved("region").getString("Status")).contains("full");
        assertThat(saved("region").getCompounds("sections").get(4).getInt("Other"))
                .contains(7);
    }

    @Test
    void savedDataKeepsANewerVersion() throws IOException {
        SavedDataStorage newer =
                new SavedDataStorage(Rig.FOLDER.resolve("data"), new SoleWriter(rig.disk), rig.threads, 5023);
        newer.put("test:raids", new CompoundTag());
        rig.threads.await(newer.scheduleSave());
        rig.level.savedData().put("test:raids", COW);
        rig.level.flush();
        byte[] file = rig.disk.readAll(Rig.FOLDER.resolve("data/test/raids.dat"), 999);
        assertThat(Nbt.read(new GZIPInputStream(new ByteArrayInputStream(file)).readAllBytes()))
                .isEqualTo(new CompoundTag().put("data", COW).putInt("DataVersion", 5023));
    }

    @Test
    void aGeneratorThatLightsNothingNeverMakesAChunkLitOrUnsaved() throws IOException {
        rig.level.getChunk(ORIGIN);
        rig.restart();
        rig.level.getChunk(ORIGIN);
        rig.level.flush();
        assertThat(rig.saves).isEmpty();
        assertThat(saved("region").get("isLightOn")).isNull();
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 4", "1, 1, 4", "2, 1, 5", "14, 13, 5", "14, 14, 4", "6, 6, 6", "6, 7, 5", "9, 9, 6"})
    void anEditLeavesUnlitJustTheChunksThatLightFromItCanReach(int x, int z, int reached) throws IOException {
        rig.generator = LIGHTS;
        rig.force(ORIGIN, ChunkLevel.FULL - 1);
        rig.restart();
        rig.level.setBlock(x, 0, z, BlockState.AIR);
        rig.level.flush();
        assertThat(unlit()).isEmpty();
        rig.level.setBlock(x, 0, z, BELL);
        rig.level.flush();
        assertThat(unlit()).hasSize(reached).contains(ORIGIN, ORIGIN.offset(x < 8 ? -1 : 1, 0));
    }

    @Test
    void lightThatWasBeingWorkedOutDuringAnEditIsNotSavedAsRight() throws IOException {
        ChunkPos beside = ORIGIN.offset(-1, 0);
        rig.level.getChunk(ORIGIN);
        rig.generator = region -> {
            LIGHTS.run(region);
            rig.threads.spend(region.step().status() == ChunkStatus.LIGHT ? 5_000_000_000L : 0);
        };
        rig.level.addTicket(TicketType.FORCED, beside, ChunkLevel.FULL);
        rig.settle();
        rig.level.setBlock(0, 0, 0, BELL);
        rig.level.idle(Duration.ofMinutes(1));
        rig.level.flush();
        assertThat(rig.onDisk("region", beside).orElseThrow().toMap())
                .containsKey("Status")
                .doesNotContainKey("isLightOn");
    }

    @ParameterizedTest
    @CsvSource({"4, 4", "5, 1", "6, 1"})
    void aHeightmapThatAnEditMayHaveMovedByAGuessIsLeftOutOfTheSave(int y, int heightmaps) throws IOException {
        rig.generator = region -> {
            if (region.step().status() == ChunkStatus.TERRAIN) {
                region.setBlock(
                        region.centre().x() * 16, 5, region.centre().z() * 16, BlockState.of("minecraft:stone"));
            }
        };
        rig.level.setBlock(0, y, 0, BlockState.of("minecraft:vine"));
        rig.level.flush();
        assertThat(saved("region").getCompound("Heightmaps").orElseThrow().toMap())
                .hasSize(heightmaps)
                .containsKey("WORLD_SURFACE");
    }

    @Test
    void aBlockEntityGoesWithItsBlockButOutlastsAChangeOfProperties() throws IOException {
        List<CompoundTag> chests = new ArrayList<>();
        for (int[] at : new int[][] {{1, 2, 3}, {2, 2, 3}, {1, 3, 3}, {1, 2, 4}}) {
            rig.level.setBlock(at[0], at[1], at[2], BlockState.of("minecraft:chest"));
            chests.add(new CompoundTag().putInt("x", at[0]).putInt("y", at[1]).putInt("z", at[2]));
        }
        change("region", tag -> tag.put("block_entities", ListTag.of(chests)));
        rig.level.setBlock(1, 2, 3, BlockState.AIR);
        rig.level.setBlock(2, 2, 3, BlockState.of("minecraft:chest", Map.of("facing", "east")));
        rig.level.flush();
        assertThat(saved("region").getCompounds("block_entities")).isEqualTo(chests.subList(1, 4));
    }

    @ParameterizedTest
    @EnumSource
    void aChunkInALayoutThatIsNotModelledIsRefusedAndLeftAloneUnderEitherGuard(SaveGuard guard) throws IOException {
        CompoundTag oldSection = new CompoundTag().putByte("Y", 0).putInt("BlockStates", 0);
        for (CompoundTag chunk : List.of(
                new CompoundTag().put("Level", new CompoundTag().putString("Status", "decorated")),
                new CompoundTag().putString("Status", "full").put("Sections", ListTag.of(List.of())),
                new CompoundTag().putString("Status", "full").put("sections", ListTag.of(List.of(oldSection))),
                new CompoundTag().putString("Status", "some_mod:caves"),
                new CompoundTag().putInt("DataVersion", 5131).putString("status", "minecraft:full"),
                new CompoundTag().putInt("DataVersion", 5023).putString("Status", "minecraft:terrain"),
                new CompoundTag().putString("Status", "empty").put("below_zero_retrogen", new CompoundTag()))) {
            rig.close();
            rig = new Rig(options -> options.guard(guard));
            rig.restart(() -> rig.putOnDisk("region", ORIGIN, Nbt.write(chunk)));
            assertThatThrownBy(() -> rig.level.getChunk(ORIGIN)).hasMessageContainingAll("r.0.0.mca", "(0, 0)");
            rig.level.close();
            assertThat(rig.failures).isNotEmpty().noneMatch(one -> one.cause() instanceof DamagedChunkException);
            assertThat(saved("region")).isEqualTo(chunk);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"base", "carved", "liquid_carved", "decorated", "lighted", "mobs_spawned", "finalized"})
    void anOldStatusIsNotDamage(String status) throws IOException {
        rig.level.setBlock(0, 0, 0, BELL);
        change("region", tag -> tag.putString("Status", status));
        assertThat(rig.level.getBlock(0, 0, 0)).isEqualTo(BELL);
        assertThat(rig.failures).isEmpty();
    }
}
