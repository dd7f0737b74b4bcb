package chunklab.worlds.survey;

import static chunklab.worlds.survey.SavedForms.THREE;
import static chunklab.worlds.survey.SavedForms.V1_21;
import static chunklab.worlds.survey.SavedForms.region;
import static chunklab.worlds.survey.SavedForms.terrain;
import static chunklab.worlds.survey.SavedForms.things;
import static chunklab.worlds.survey.SavedForms.world;
import static chunklab.worlds.survey.SavedForms.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import chunklab.region.Fault;
import chunklab.store.StoreFolder.Kind;
import chunklab.worlds.find.Worlds;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The chunks that an operator names, and what chunks hold. */
class AreaTest {
    private static final ChunkPos ORIGIN = new ChunkPos(0, 0);

    @TempDir
    Path top;

    private static List<ChunkPos> near(Area area) {
        return ORIGIN.square(40).stream().filter(area::contains).toList();
    }

    private Area selection(String text) throws IOException {
        return Area.ofChunks(
                Files.writeString(top.resolve("selection.csv"), text).toString());
    }

    @Test
    void bothCornersAreInAnAreaInWhicheverOrder() throws IOException {
        assertThat(near(Area.ofChunks("1,-1:-1,1"))).isEqualTo(ORIGIN.square(1));
        assertThat(near(Area.ofBlocks("-0.5, -16 : 16, 31.9"))).isEqualTo(ORIGIN.square(1));
        assertThat(near(Area.ofChunks("-33,0").union(Area.ofBlocks("-17,0"))))
                .containsExactly(new ChunkPos(-33, 0), new ChunkPos(-2, 0));
        assertThat(Area.ofChunks("-33,0:-1,0").touches(new RegionPos(-2, 0))).isTrue();
        assertThat(Area.ofChunks("-33,0:-1,0").touches(new RegionPos(0, 0))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1", "1,2,3", "1,2:", "1,2:3,4:5,6", "1.5,2", "1;2", "99999999999,0", "nowhere.csv"})
    void whatIsNoAreaIsRefused(String text) {
        assertThatThrownBy(() -> Area.ofChunks(text)).hasMessageContaining("is not an area");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1;0;-27;5\n0;-1\n", "\uFEFF-1;0;-27;5\r\n\r\n 0 ; -1 ", "-1;0;-27;5\r0;-1\r"})
    void aSelectionHasChunksAndWholeRegionsHoweverItWasSaved(String text) throws IOException {
        assertThat(near(selection(text))).hasSize(1025).contains(new ChunkPos(-27, 5), new ChunkPos(31, -32));
    }

    @Test
    void anInvertedSelectionHasEverythingElseAndAWrongLineIsNamed() throws IOException {
        Area area = selection("inverted\n0;0\n-1;0;-1;0\n");
        assertThat(near(area)).hasSize(81 * 81 - 1025).doesNotContain(ORIGIN, new ChunkPos(-1, 0));
        assertThat(List.of(0, -1, 9))
                .map(x -> area.touches(new RegionPos(x, 0)))
                .containsExactly(false, true, true);
        assertThatThrownBy(() -> selection("0;0\n-1;2;5;5\n")).hasMessageContaining("line 2");
    }

    @ParameterizedTest
    @CsvSource({
        "'',,world/region",
        "'',nether,world_nether/DIM-1/region",
        "world,mod:moon,world/dimensions/mod/moon/region",
        "world_nether,,world_nether/DIM-1/region",
        "world/DIM1,,world/DIM1/region",
        "world/entities/r.0.0.mca,,world/region"
    })
    void anAreaIsInTheDimensionThatIsNamedOrElseInTheOverworld(String path, String dimension, String terrain)
            throws IOException {
        world(top.resolve("world"));
        for (String store : List.of(
                "world_nether/DIM-1/region",
                "world/DIM1/region",
                "world/dimensions/mod/moon/region",
                "world/entities")) {
            write(top.resolve(store + "/r.0.0.mca"), new byte[0]);
        }
        ChosenChunks chosen =
                ChosenChunks.in(Worlds.find(top.resolve(path)), Area.ofChunks("0,0"), Optional.ofNullable(dimension));
        assertThat(chosen.stores().get(0).path()).isEqualTo(top.resolve(terrain));
    }

    @Test
    void anAreaIsRefusedUnlessJustOneFolderCanBeMeant() throws IOException {
        Area area = Area.ofChunks("0,0");
        write(top.resolve("DIM-1/region/r.0.0.mca"), new byte[0]);
        assertThatThrownBy(() -> ChosenChunks.in(Worlds.find(top), area, Optional.empty()))
                .hasMessageContaining("no dimension minecraft:overworld");
        world(top);
        write(top.resolve("dimensions/minecraft/overworld/region/r.0.0.mca"), new byte[0]);
        assertThatThrownBy(() -> ChosenChunks.in(Worlds.find(top), area, Optional.empty()))
                .hasMessageContaining("several folders");
    }

    @Test
    void anAreaIsCountedByTypeInAllStoresAndWhatIsBrokenIsSaidToBeUncounted() throws IOException {
        world(
                top,
                V1_21,
                chunk -> (chunk.x() == 1 ? terrain(chunk).remove("Status") : terrain(chunk))
                        .put("block_entities", things("minecraft:chest", 1 + chunk.x())));
        CompoundTag jockey = new CompoundTag()
                .putString("id", "minecraft:spider")
                .put("Passengers", things("minecraft:skeleton", 2));
        byte[] entities =
                region(THREE, chunk -> SavedForms.entities(chunk).put("Entities", ListTag.of(List.of(jockey))));
        write(
                top.resolve("entities/r.0.0.mca"),
                ByteBuffer.wrap(entities).putInt(3 * SavedForms.SECTOR + 20, -7).array());
        write(top.resolve("poi/r.0.0.mca"), region(THREE, SavedForms::points));
        AreaSurvey area = AreaSurvey.of(ChosenChunks.in(Worlds.find(top), Area.ofChunks("-5,0:1,0"), Optional.empty()));
        assertThat(area.total().entities())
                .containsExactly(entry("minecraft:skeleton", 2L), entry("minecraft:spider", 1L));
        assertThat(area.total().blockEntities()).containsExactly(entry("minecraft:chest", 3L));
        assertThat(area.total().pointsOfInterest()).containsExactly(entry("minecraft:home", 2L));
        assertThat(area.fullest())
                .extracting(ChunkInArea::chunk, ChunkInArea::faults, ChunkInArea::uncounted)
                .containsExactly(
                        tuple(ORIGIN, Map.of(), Set.of()),
                        tuple(
                                THREE.get(1),
                                Map.of(Kind.CHUNKS, Fault.NO_STATUS, Kind.ENTITIES, Fault.GARBLED),
                                Set.of(Kind.ENTITIES)));
    }

    @Test
    void aChunkIsHeavyForACrowdOrForItsSizeAndSaysOfWhat() throws IOException {
        CompoundTag books = new CompoundTag()
                .putString("id", "minecraft:barrel")
                .put("Items", new Tag.ByteArrayTag(new byte[5 << 20]));
        world(top, V1_21, chunk -> switch (chunk.x()) {
            case 0 -> terrain(chunk).put("block_entities", things("minecraft:hopper", 999));
            case 1 -> terrain(chunk).put("block_entities", ListTag.of(List.of(books)));
            default -> {
                CompoundTag old = SavedForms.oldTerrain(chunk, SavedForms.V1_12);
                old.getCompound("Level").orElseThrow().put("TileEntities", things("Sign", 1000));
                yield old;
            }
        });
        write(
                top.resolve("entities/r.0.0.mca"),
                region(
                        List.of(ORIGIN),
                        chunk -> SavedForms.entities(chunk).put("Entities", things("minecraft:item", 4000))));
        assertThat(WorldSurvey.of(top).heavy())
                .extracting(
                        heavy -> heavy.chunk().x(),
                        HeavyChunk::entities,
                        HeavyChunk::blockEntities,
                        heavy -> Census.most(heavy.census().bytesByType())
                                .orElseThrow()
                                .getKey())
                .containsExactly(
                        tuple(0, 4000L, 0L, "minecraft:item"),
                        tuple(1, 0L, 1L, "minecraft:barrel"),
                        tuple(2, 0L, 1000L, "Sign"));
    }

    @Test
    void theSelectionsOfAnyTwoWorldsAreToldApartByTheirNames() throws IOException {
        try {
            for (String name : List.of("世界", "資源", "мир ★", "my world", "my_world")) {
                world(top.resolve(name));
            }
        } catch (InvalidPathException ascii) {
            Assumptions.abort("it needs a locale in which Java can spell any name");
        }
        String folder = String.valueOf(top.getFileName());
        assertThat(SelectionNames.of(Worlds.find(top)).values())
                .containsExactlyInAnyOrder(
                        "世界.overworld.csv",
                        "資源.overworld.csv",
                        "мир_★.overworld.csv",
                        folder + ".my%20world.region.csv",
                        folder + ".my_world.region.csv");
    }
}
