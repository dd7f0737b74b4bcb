package chunklab.level;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.grid.ChunkPos;
import chunklab.pyramid.HeightmapKind;
import chunklab.region.StorageOptions;
import chunklab.store.Surveys;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs when {@code -Dchunklab.worlds} names the folder of public test worlds. */
class RealWorldLevelTest {
    @ParameterizedTest
    @ValueSource(strings = {"overworld-1.18", "overworld-1.21", "upgraded-26.1"})
    void aReadOnlyLevelGivesJustTheFinishedChunksOfARealWorldAndLeavesItAsItWas(String name, @TempDir Path world)
            throws IOException {
        String worlds = System.getProperty("chunklab.worlds");
        assumeTrue(worlds != null, "it needs real worlds, named with -Dchunklab.worlds=DIR");
        Path original = Path.of(System.getProperty("chunklab.root", "."))
                .resolve(worlds)
                .resolve(name + "/region/r.0.0.mca");
        Path file = Files.copy(
                original, Files.createDirectory(world.resolve("region")).resolve("r.0.0.mca"));
        RegionSurvey survey = Surveys.of(file, StorageOptions.defaults());
        assertThat(survey.chunks()).anyMatch(chunk -> chunk.status().equals("full"));
        try (Level level = Level.open(world, LevelOptions.readOnly())) {
            for (ChunkSummary saved : survey.chunks()) {
                ChunkPos pos = saved.chunk();
                if (saved.status().equals("full")) {
                    int top = level.getChunk(pos).heightAt(HeightmapKind.WORLD_SURFACE, 0, 0);
                    assertThat(level.getBlock(pos.x() * 16, top - 1, pos.z() * 16)
                                    .isAir())
                            .isFalse();
                } else {
                    assertThatThrownBy(() -> level.getChunk(pos)).hasMessageContaining("only finished chunks");
                }
                level.tick();
            }
        }
        assertThat(file).hasSameBinaryContentAs(original);
        try (Stream<Path> files = Files.walk(world)) {
            assertThat(files).hasSize(3);
        }
    }
}
