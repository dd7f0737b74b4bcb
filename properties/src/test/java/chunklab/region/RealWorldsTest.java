package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.ChunkView;
import chunklab.chunk.LightKind;
import chunklab.chunk.WorldHeight;
import chunklab.grid.ChunkPos;
import chunklab.harness.Tried;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.HeightmapKind;
import chunklab.store.Surveys;
import chunklab.worlds.survey.RegionSurvey;
import chunklab.worlds.survey.WorldSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs when {@code -Dchunklab.worlds} names a folder of worlds with an {@code EXPECTED.tsv}. */
class RealWorldsTest {
    private static Path worlds() {
        String given = System.getProperty("chunklab.worlds");
        org.junit.jupiter.api.Assumptions.assumeTrue(
                given != null, "it needs real worlds, named with -Dchunklab.worlds=DIR");
        return Path.of(System.getProperty("chunklab.root", ".")).resolve(given);
    }

    @ParameterizedTest
    @EnumSource
    void everyRealFileReadsBackWithItsDigestAndItsNbtRoundTrips(DeflateEngine engine) throws Exception {
        List<String> rows = Files.readAllLines(worlds().resolve("EXPECTED.tsv"));
        assertThat(rows).hasSizeGreaterThan(1);
        for (String row : rows.subList(1, rows.size())) {
            String name = row.substring(0, row.indexOf('\t'));
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            long bytes = 0;
            try (RegionFile file = RegionFile.open(
                    worlds().resolve(name), StorageOptions.defaults().with(engine))) {
                for (ChunkPos chunk : file.chunks()) {
                    byte[] nbt = file.read(chunk).orElseThrow();
                    assertThat(Arrays.equals(Nbt.write(Nbt.read(nbt)), nbt))
                            .as("%s %s", name, chunk)
                            .isTrue();
                    digest.update(nbt);
                    Tried.count(1, "real chunk");
                    bytes += nbt.length;
                }
                assertThat(name + "\t" + file.chunks().size() + "\t" + bytes + "\t"
                                + HexFormat.of().formatHex(digest.digest()))
                        .isEqualTo(row);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "overworld-1.18/region/r.0.0.mca",
                "overworld-1.21/region/r.0.0.mca",
                "upgraded-26.1/region/r.0.0.mca"
            })
    void aRealChunkKeepsItsBlocksLightAndOtherTagsThroughALoadAndASave(String name) throws IOException {
        try (RegionFile file = RegionFile.open(worlds().resolve(name))) {
            assertThat(file.chunks()).isNotEmpty();
            for (ChunkPos pos : file.chunks().stream()
                    .filter(pos -> (pos.x() + pos.z()) % 5 == 0)
                    .toList()) {
                CompoundTag original = Nbt.read(file.read(pos).orElseThrow());
                ChunkAccess before = ChunkSnapshot.parse(pos, original, WorldHeight.OVERWORLD);
                CompoundTag saved = Nbt.read(Nbt.write(new ChunkSnapshot(before).toTag()));
                ChunkAccess after = ChunkSnapshot.parse(pos, saved, WorldHeight.OVERWORLD);
                for (String key : List.of(
                        "DataVersion",
                        "block_entities",
                        "block_ticks",
                        "InhabitedTime",
                        "Heightmaps",
                        "blending_data")) {
                    assertThat(saved.get(key)).as("%s of %s", key, pos).isEqualTo(original.get(key));
                }
                assertThat(diagonal(after)).isEqualTo(diagonal(before));
                if (before.status() == ChunkStatus.FULL) {
                    // The game's own heightmap says that we unpack both it and the blocks correctly.
                    int top = before.heightAt(HeightmapKind.WORLD_SURFACE, 3, 11);
                    assertThat(List.of(
                                    before.block(3, top - 1, 11).isAir(),
                                    before.block(3, top, 11).isAir()))
                            .containsExactly(false, true);
                }
            }
        }
    }

    private static List<String> diagonal(ChunkView chunk) {
        return IntStream.range(-64, 320)
                .mapToObj(y ->
                        chunk.block(y, y, 3 * y) + chunk.biome(y, y, 3 * y) + chunk.light(LightKind.SKY, y, y, 3 * y))
                .toList();
    }

    @Test
    void eachFaultOfTheDamagedFixtureIsFoundAndNoOther() {
        RegionSurvey survey =
                Surveys.of(worlds().resolve("damaged-headers/region/r.0.1.mca"), StorageOptions.defaults());
        assertThat(survey.chunks()).hasSize(9);
        assertThat(survey.damaged())
                .extracting(one -> one.chunk().x() + "," + one.chunk().z())
                .containsExactlyInAnyOrder(
                        "2,32 3,32 11,32 12,32 13,32 14,32 15,32 16,32 3,33 4,33 5,33 7,33 8,33".split(" ", -1));
    }

    @Test
    void everyChunkOfAFileWhoseLengthsAreOneShortIsIrregularAndNotDamaged() {
        RegionSurvey survey =
                Surveys.of(worlds().resolve("damaged-short-lengths/region/r.0.0.mca"), StorageOptions.defaults());
        assertThat(survey.damaged()).isEmpty();
        assertThat(survey.chunks())
                .hasSize(121)
                .allMatch(chunk -> chunk.irregularity().isPresent());
    }

    @Test
    void noRealWorldThatIsSoundRaisesAnAlarm() throws IOException {
        try (Stream<Path> folders = Files.list(worlds())) {
            for (Path world : folders.filter(Files::isDirectory).toList()) {
                WorldSurvey survey = WorldSurvey.of(world);
                boolean damaged = world.endsWith("damaged-headers");
                assertThat(survey.hasDamage()).as("%s", world).isEqualTo(damaged);
                assertThat(survey.heavy()).isEmpty();
                assertThat(survey.irregular()).allMatch(chunk -> chunk.mishap().isPresent() || damaged);
                assertThat(survey.discrepancies()).isEmpty();
            }
        }
    }
}
