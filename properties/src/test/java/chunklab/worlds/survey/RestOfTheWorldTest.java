package chunklab.worlds.survey;

import static chunklab.worlds.survey.SavedForms.SECTOR;
import static chunklab.worlds.survey.SavedForms.THREE;
import static chunklab.worlds.survey.SavedForms.V1_12;
import static chunklab.worlds.survey.SavedForms.V1_21;
import static chunklab.worlds.survey.SavedForms.V26_2;
import static chunklab.worlds.survey.SavedForms.dat;
import static chunklab.worlds.survey.SavedForms.gzipped;
import static chunklab.worlds.survey.SavedForms.levelDat;
import static chunklab.worlds.survey.SavedForms.region;
import static chunklab.worlds.survey.SavedForms.row;
import static chunklab.worlds.survey.SavedForms.world;
import static chunklab.worlds.survey.SavedForms.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files beside the regions, and what does not add up between the stores. */
class RestOfTheWorldTest {
    private static final String OVERWORLD = "dimensions/minecraft/overworld/";
    private static final String SETTINGS = "data/minecraft/world_gen_settings.dat";
    private static final String PLAYER = "00000000-0000-4000-8000-00000000000";

    @TempDir
    Path top;

    private String nameOf(Path file) {
        return top.relativize(file).toString().replace('\\', '/');
    }

    private List<String> damagedFiles(Path given) throws IOException {
        return WorldSurvey.of(given).files().damaged().stream()
                .map(one -> nameOf(one.file()) + " " + one.fault()
                        + (one.soundOldCopy().isPresent() ? " old" : ""))
                .toList();
    }

    private List<String> discrepancies() throws IOException {
        WorldSurvey survey = WorldSurvey.of(top);
        assertThat(survey.hasDamage()).isFalse();
        return survey.discrepancies().stream()
                .map(one -> one.kind() + " " + nameOf(one.file()) + " " + one.chunks()
                        + one.other().map(other -> " " + nameOf(other)).orElse(""))
                .toList();
    }

    private void worldOf26() throws IOException {
        write(top.resolve("level.dat"), levelDat(V26_2, false));
        write(top.resolve(OVERWORLD + "region/r.0.0.mca"), region(THREE, SavedForms::terrain));
    }

    private static byte[] settings() throws IOException {
        return dat(new CompoundTag().put("data", SavedForms.generator()));
    }

    @Test
    void theSettingsOfTheGeneratorAreLookedForWhereTheServerKeepsThem() throws IOException {
        worldOf26();
        assertThat(damagedFiles(top)).containsExactly(SETTINGS + " MISSING");
        write(top.resolve(OVERWORLD + "data/minecraft/weather.dat"), dat(new CompoundTag()));
        assertThat(damagedFiles(top)).containsExactly(OVERWORLD + SETTINGS + " MISSING");
        Path own = write(top.resolve(OVERWORLD + SETTINGS), dat(new CompoundTag()));
        assertThat(damagedFiles(top)).containsExactly(OVERWORLD + SETTINGS + " NO_SEED");
        Files.write(own, settings());
        assertThat(damagedFiles(top)).isEmpty();
        Files.delete(own);
        write(top.resolve(SETTINGS), settings());
        assertThat(damagedFiles(top)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {V1_12, V1_21})
    void aLevelDatWithoutItsSeedIsNamedWithItsSoundOldCopy(int version) throws IOException {
        world(top, version, chunk -> SavedForms.oldTerrain(chunk, V1_12));
        write(top.resolve("level.dat"), levelDat(version, false));
        assertThat(damagedFiles(top)).containsExactly("level.dat NO_SEED");
        write(top.resolve("level.dat_old"), levelDat(version, true));
        assertThat(damagedFiles(top)).containsExactly("level.dat NO_SEED old");
        Files.delete(top.resolve("level.dat"));
        assertThat(damagedFiles(top)).containsExactly("level.dat MISSING old");
        assertThat(damagedFiles(top.resolve("region"))).isEmpty();
    }

    @Test
    void regionsAloneNeedNoLevelDatButTheWorldOfAServerDoes() throws IOException {
        write(top.resolve("world/region/r.0.0.mca"), region(THREE, SavedForms::terrain));
        assertThat(damagedFiles(top)).isEmpty();
        Files.writeString(top.resolve("server.properties"), "level-name=world");
        assertThat(damagedFiles(top)).containsExactly("world/level.dat MISSING");
    }

    @ParameterizedTest
    @ValueSource(strings = {"playerdata/", "players/data/"})
    void eachFileOfAPlayerThatCannotBeReadIsNamed(String folder) throws IOException {
        world(top);
        byte[] noise = new byte[2000];
        new Random(1).nextBytes(noise);
        byte[] whole = dat(new CompoundTag().put("Noise", new Tag.ByteArrayTag(noise)));
        byte[] asText = new String(whole, ISO_8859_1).replace("\n", "\r\n").getBytes(ISO_8859_1);
        List<byte[]> files =
                List.of(whole, new byte[whole.length], new byte[0], Arrays.copyOf(whole, 900), gzipped(noise), asText);
        for (int at = 0; at < files.size(); at++) {
            write(top.resolve(folder + PLAYER + at + ".dat"), files.get(at));
        }
        write(top.resolve(folder + PLAYER + "2.dat_old"), whole);
        write(top.resolve(folder + PLAYER + "0-8812.dat"), new byte[0]);
        assertThat(damagedFiles(top))
                .isEqualTo(Stream.of(
                                "1.dat ZEROED",
                                "2.dat EMPTY old",
                                "3.dat GARBLED",
                                "4.dat BAD_NBT",
                                "5.dat TEXT_TRANSFER")
                        .map(end -> folder + PLAYER + end)
                        .toList());
        assertThat(WorldSurvey.of(top)
                        .files()
                        .damaged()
                        .get(4)
                        .withTransferUndone()
                        .orElseThrow())
                .isEqualTo(whole);
    }

    @Test
    void savedDataIsDamagedIfEmptyOrBrokenAndNotForBeingInTheFormatOfAMod() throws IOException {
        world(top);
        write(top.resolve("DIM-1/region/r.0.0.mca"), new byte[0]);
        byte[] text = "{\"wires\": []}".getBytes(ISO_8859_1);
        write(top.resolve("data/somemod.dat"), new byte[0]);
        write(top.resolve("DIM-1/data/mod/cut.dat"), Arrays.copyOf(settings(), 20));
        write(top.resolve("data/map_7.dat"), text);
        write(top.resolve("data/idcounts.dat"), Nbt.write(new CompoundTag().putInt("map", 7)));
        write(top.resolve("data/own.dat"), text);
        write(top.resolve("data/packed.dat"), gzipped(text));
        write(top.resolve("data/lock.txt"), new byte[0]);
        assertThat(damagedFiles(top))
                .containsExactly("data/map_7.dat GARBLED", "data/somemod.dat EMPTY", "DIM-1/data/mod/cut.dat GARBLED");
        assertThat(damagedFiles(top.resolve("DIM-1"))).containsExactly("DIM-1/data/mod/cut.dat GARBLED");
        assertThat(WorldSurvey.of(top).files().notJudged())
                .map(this::nameOf)
                .containsExactly("data/own.dat", "data/packed.dat");
    }

    @Test
    void entitiesAndPointsOfInterestWithoutTerrainAreWarnedOf() throws IOException {
        world(top);
        write(
                top.resolve("entities/r.0.0.mca"),
                region(
                        row(0, 5),
                        chunk -> chunk.x() < 4
                                ? SavedForms.entities(chunk)
                                : SavedForms.entities(chunk).put("Entities", ListTag.of(List.of()))));
        write(top.resolve("entities/r.1.0.mca"), region(row(32, 2), SavedForms::entities));
        write(top.resolve("poi/r.1.0.mca"), region(row(32, 2), SavedForms::points));
        List<String> expected = List.of(
                "WITHOUT_TERRAIN entities/r.0.0.mca 1 region/r.0.0.mca",
                "WITHOUT_TERRAIN entities/r.1.0.mca 2 region/r.1.0.mca",
                "WITHOUT_TERRAIN poi/r.1.0.mca 2 region/r.1.0.mca");
        assertThat(discrepancies()).isEqualTo(expected);
        write(top.resolve("region/r.1.0.mca"), new byte[0]);
        assertThat(discrepancies()).isEqualTo(expected);
    }

    @Test
    void recordsInTheWrongSlotOrStoreAreWarnedOf() throws IOException {
        world(top);
        write(top.resolve("poi/r.0.0.mca"), region(THREE, chunk -> SavedForms.points(new ChunkPos(2 - chunk.x(), 0))));
        write(top.resolve("entities/r.0.0.mca"), region(THREE, SavedForms::terrain));
        assertThat(discrepancies())
                .containsExactly("POINTS_IN_WRONG_SLOT poi/r.0.0.mca 2", "WRONG_STORE entities/r.0.0.mca 3");
    }

    @Test
    void entitiesThatLostTheirLocationsAreToldFromAFewThatWereDeleted() throws IOException {
        List<ChunkPos> chunks = Stream.concat(row(0, 12).stream(), Stream.of(new ChunkPos(0, 9)))
                .toList();
        write(top.resolve("region/r.0.0.mca"), region(chunks, SavedForms::terrain));
        for (int zeros : new int[] {11 * 4, 512, SECTOR}) {
            ByteBuffer file = ByteBuffer.wrap(region(chunks, SavedForms::entities));
            write(top.resolve("entities/r.0.0.mca"), file.put(new byte[zeros]).array());
            assertThat(discrepancies())
                    .isEqualTo(
                            zeros < 512
                                    ? List.of()
                                    : List.of("LOST_LOCATIONS entities/r.0.0.mca " + (zeros == 512 ? 12 : 13)));
        }
    }

    @Test
    void whatARepairCouldNotBringBackIsStillWarnedOf() throws IOException {
        Path file = world(top);
        Files.write(
                file,
                ByteBuffer.wrap(Files.readAllBytes(file))
                        .putInt(SECTOR + 40, Gaps.LOST)
                        .array());
        assertThat(discrepancies()).containsExactly("GONE region/r.0.0.mca 1");
    }

    @Test
    void twoOverworldsAreWarnedOfAndTwoWorldsAreNot() throws IOException {
        worldOf26();
        write(top.resolve(SETTINGS), settings());
        world(top.resolve("arena"));
        assertThat(discrepancies()).isEmpty();
        write(top.resolve("region/r.0.0.mca"), region(THREE, SavedForms::terrain));
        assertThat(discrepancies()).containsExactly("TWO_FOLDERS region 0 " + OVERWORLD + "region");
    }
}
