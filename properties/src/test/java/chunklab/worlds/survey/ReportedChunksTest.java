package chunklab.worlds.survey;

import static chunklab.worlds.survey.SavedForms.SECTOR;
import static chunklab.worlds.survey.SavedForms.THREE;
import static chunklab.worlds.survey.SavedForms.V1_12;
import static chunklab.worlds.survey.SavedForms.V1_13;
import static chunklab.worlds.survey.SavedForms.V1_19;
import static chunklab.worlds.survey.SavedForms.V1_21;
import static chunklab.worlds.survey.SavedForms.container;
import static chunklab.worlds.survey.SavedForms.oldTerrain;
import static chunklab.worlds.survey.SavedForms.packed;
import static chunklab.worlds.survey.SavedForms.region;
import static chunklab.worlds.survey.SavedForms.section;
import static chunklab.worlds.survey.SavedForms.terrain;
import static chunklab.worlds.survey.SavedForms.world;
import static chunklab.worlds.survey.SavedForms.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Fault;
import chunklab.region.Payload;
import chunklab.worlds.find.Note;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Chunks that people have reported to other tools, each with the verdict that the game's behaviour calls for. */
class ReportedChunksTest {
    private static final ChunkPos FIRST = THREE.get(0);
    private static final ChunkPos SECOND = THREE.get(1);

    @TempDir
    Path top;

    private List<String> damage() throws IOException {
        return WorldSurvey.of(top).damaged().stream()
                .map(one -> one.chunk().x() + " " + one.fault()
                        + one.mishap().map(mishap -> " " + mishap).orElse(""))
                .toList();
    }

    private void secondHas(CompoundTag section) throws IOException {
        world(top, V1_21, chunk -> chunk.equals(SECOND) ? terrain(chunk, section) : terrain(chunk));
    }

    @Test
    void blockDataThatIsTooShortForItsPaletteIsDamage() throws IOException {
        secondHas(section().put("block_states", container(SavedForms.blockNames(17), new long[256])));
        assertThat(damage()).containsExactly("1 BAD_PALETTE");
    }

    @Test
    void aBiomePastItsPaletteIsDamage() throws IOException {
        int[] indices =
                IntStream.range(0, 64).map(cell -> cell == 63 ? 6 : cell % 5).toArray();
        secondHas(section().put("biomes", container(SavedForms.biomeNames(5), packed(indices, 3))));
        assertThat(damage()).containsExactly("1 BAD_PALETTE");
    }

    @Test
    void terrainWithoutStatusIsDamageInEveryVersionThatHasOne() throws IOException {
        world(top, V1_19, chunk -> terrain(chunk).putInt("DataVersion", V1_19).remove("Status"));
        assertThat(damage()).containsExactly("0 NO_STATUS", "1 NO_STATUS", "2 NO_STATUS");
        world(top, V1_19, chunk -> oldTerrain(chunk, List.of(V1_12, V1_13, 2586).get(chunk.x())));
        assertThat(damage()).containsExactly("1 NO_STATUS", "2 NO_STATUS");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, V1_12, 5131})
    void aLayoutThatIsNotKnownIsNeitherDamagedNorCalledChecked(int version) throws IOException {
        CompoundTag broken = section().put("biomes", container(List.of(), new long[1]));
        write(
                top.resolve("region/r.0.0.mca"),
                region(THREE, chunk -> terrain(chunk, broken).putInt("DataVersion", version)));
        assertThat(damage()).isEmpty();
        assertThat(WorldSurvey.of(top).totals().sectionsNotJudged()).isEqualTo(3);
    }

    @Test
    void aPositionThatWasLeftInLevelIsIrregularWhereTheGameMisreadsIt() throws IOException {
        world(
                top,
                V1_21,
                chunk -> terrain(chunk)
                        .remove("xPos")
                        .remove("zPos")
                        .put(
                                "Level",
                                new CompoundTag().putInt("xPos", chunk.x()).putInt("zPos", 0)));
        WorldSurvey survey = WorldSurvey.of(top);
        assertThat(survey.hasDamage()).isFalse();
        assertThat(survey.totals().byStatus()).isEqualTo(Map.of("full", 3L));
        assertThat(survey.irregular())
                .extracting(IrregularChunk::chunk, IrregularChunk::irregularity)
                .containsExactly(
                        tuple(SECOND, Irregularity.NO_POSITION), tuple(THREE.get(2), Irregularity.NO_POSITION));
    }

    @Test
    void aChunkNewerThanItsWorldIsNamedAndMayBeSound() throws IOException {
        Path file = world(top, V1_12, chunk -> oldTerrain(chunk, chunk.equals(SECOND) ? V1_13 : V1_12));
        assertThat(damage()).containsExactly("1 NEWER_THAN_WORLD");
        assertThat(WorldSurvey.of(file).damaged())
                .singleElement()
                .matches(one -> one.fault().mayBeSound());
    }

    @Test
    void aRegionUnderAnotherNameIsSaidToBeThatRegion() throws IOException {
        List<ChunkPos> chunks =
                THREE.stream().map(chunk -> chunk.offset(32, 32)).toList();
        write(top.resolve("region/r.-3.-1.mca"), region(chunks, chunk -> oldTerrain(chunk, V1_12)));
        assertThat(WorldSurvey.of(top).damaged())
                .hasSize(3)
                .extracting(DamagedChunk::mishap, DamagedChunk::trueRegion)
                .containsOnly(tuple(Optional.of(Mishap.RENAMED_REGION), Optional.of(new RegionPos(1, 1))));
    }

    @Test
    void oneChunkOfAnotherRegionDoesNotMakeAFileRenamed() throws IOException {
        world(top, V1_21, chunk -> terrain(chunk.equals(SECOND) ? chunk.offset(32, 0) : chunk));
        assertThat(damage()).containsExactly("1 WRONG_SLOT");
    }

    /** The first stream has 4,094 bytes and one sector, so its record ends three bytes into the second. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRecordThatOverranIntoTheNextIsNamedSoWhicheverWasWrittenLast(boolean nextWasLast) throws IOException {
        byte[] noise = new byte[SECTOR];
        new Random(0).nextBytes(noise);
        byte[] stream = IntStream.range(3800, SECTOR)
                .mapToObj(size -> terrain(FIRST)
                        .remove("sections")
                        .put("Filler", new Tag.ByteArrayTag(Arrays.copyOf(noise, size))))
                .map(tag -> SavedForms.deflated(Nbt.write(tag)))
                .filter(bytes -> bytes.length == 4094)
                .findFirst()
                .orElseThrow();
        byte[] sound = region(THREE, SavedForms::terrain);
        ByteBuffer file = ByteBuffer.wrap(sound.clone());
        file.position(2 * SECTOR).putInt(stream.length + 1).put((byte) 2).put(stream);
        if (nextWasLast) {
            file.put(3 * SECTOR, sound, 3 * SECTOR, SECTOR);
        }
        write(top.resolve("region/r.0.0.mca"), file.array());
        assertThat(damage())
                .isEqualTo(
                        List.of("0 BAD_LENGTH OVERRUN", "1 BAD_LENGTH OVERRUN").subList(0, nextWasLast ? 1 : 2));
    }

    @ParameterizedTest
    @CsvSource({"GZIP,1", "DEFLATE,2", "NONE,3", "LZ4,4"})
    void aLengthThatIsOneShortIsNamedInEveryCompression(Compression compression, int id) throws IOException {
        byte[] stream = Payload.compress(Nbt.write(terrain(FIRST)), compression, DeflateEngine.JDK)
                .bytes();
        byte[] file = region(Map.of(FIRST, stream), id);
        write(
                top.resolve("region/r.0.0.mca"),
                ByteBuffer.wrap(file).putInt(2 * SECTOR, stream.length).array());
        if (compression == Compression.NONE) {
            assertThat(damage()).containsExactly("0 BAD_NBT SHORT_LENGTH");
        } else {
            assertThat(WorldSurvey.of(top).irregular())
                    .extracting(IrregularChunk::mishap)
                    .containsExactly(Optional.of(Mishap.SHORT_LENGTH));
        }
    }

    @Test
    void aDestroyedLengthIsToldFromADestroyedStream() throws IOException {
        ByteBuffer file = ByteBuffer.wrap(region(THREE, SavedForms::terrain));
        write(
                top.resolve("region/r.0.0.mca"),
                file.putInt(2 * SECTOR, -7)
                        .putInt(3 * SECTOR, 90)
                        .putInt(4 * SECTOR + 90, -7)
                        .array());
        assertThat(damage()).containsExactly("0 BAD_LENGTH WRONG_LENGTH", "1 CUT_SHORT WRONG_LENGTH", "2 GARBLED");
    }

    @Test
    void aRegionThatWasSentAsTextIsNamedSoAndItsEntitiesStillHaveTerrain() throws IOException {
        List<ChunkPos> chunks = SavedForms.row(0, 32);
        String file = new String(region(chunks, SavedForms::terrain), StandardCharsets.ISO_8859_1);
        write(top.resolve("region/r.0.0.mca"), file.replace("\n", "\r\n").getBytes(StandardCharsets.ISO_8859_1));
        write(top.resolve("entities/r.0.0.mca"), region(chunks, SavedForms::entities));
        assertThat(damage()).isNotEmpty().allMatch(line -> line.endsWith(" TEXT_TRANSFER"));
        assertThat(WorldSurvey.of(top).discrepancies()).isEmpty();
    }

    @Test
    void aCacheOfAPluginGetsANoteButTheSameBytesInAWorldAreDamage() throws IOException {
        byte[] cache = region(Map.of(FIRST, SavedForms.deflated(new byte[] {0, 0, 0, 2, 7})), 2);
        Path region = world(top.resolve("world"));
        Path folder =
                write(top.resolve("orebfuscator_cache/world/r.0.0.mca"), cache).getParent();
        for (Path given : List.of(top, folder)) {
            WorldSurvey survey = WorldSurvey.of(given);
            assertThat(survey.hasDamage()).isFalse();
            assertThat(survey.worlds().notes()).containsExactly(new Note.NoWorld(folder, 1));
            assertThat(survey.worlds().all().files()).isSubsetOf(List.of(region));
        }
        Files.write(region, cache);
        assertThat(damage()).containsExactly("0 BAD_NBT");
    }

    @Test
    void aCopyOfAStoreUnderAnyNameIsNoCacheAndNeedNotBeTerrain() throws IOException {
        byte[] garbled = ByteBuffer.wrap(region(List.of(FIRST), SavedForms::terrain))
                .putInt(2 * SECTOR + 90, -7)
                .array();
        write(top.resolve("old regions/r.0.0.mca"), garbled);
        write(top.resolve("old entities/r.0.0.mca"), region(THREE, SavedForms::entities));
        assertThat(WorldSurvey.of(top).damaged())
                .extracting(DamagedChunk::fault)
                .containsExactly(Fault.GARBLED);
    }
}
